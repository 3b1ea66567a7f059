//! Reads and writes the values of a flat column, whatever its physical type.

use parquet::{
    column::{
        reader::{ColumnReader, ColumnReaderImpl},
        writer::{ColumnWriter, ColumnWriterImpl},
    },
    data_type::{ByteArray, DataType, Int96},
    errors::Result,
};

const DAY_NANOS: i128 = 86_400_000_000_000;
/// The Julian day of 1970-01-01, as old timestamps count days in that way.
const JULIAN_EPOCH: i128 = 2_440_588;

#[derive(Clone)]
pub enum Value {
    Whole(i128),
    Float(f64),
    Bytes(ByteArray),
}

impl Value {
    /// A long decimal is stored as bytes, in two's complement with the highest first.
    pub fn whole(&self) -> i128 {
        match self {
            Self::Whole(whole) => *whole,
            Self::Float(float) => *float as i128,
            Self::Bytes(bytes) => {
                let sign =
                    bytes.data().first().map_or(0, |first| -i128::from(first.cast_signed() < 0));
                bytes.data().iter().fold(sign, |sum, byte| (sum << u8::BITS) | i128::from(*byte))
            }
        }
    }

    pub fn float(&self) -> f64 {
        if let Self::Float(float) = self { *float } else { self.whole() as f64 }
    }

    /// `length` is how many a number takes.
    pub fn bytes(&self, length: usize) -> ByteArray {
        if let Self::Bytes(bytes) = self {
            return bytes.clone();
        }
        let all = self.whole().to_be_bytes();
        all[all.len().saturating_sub(length)..].into()
    }
}

fn nanos(moment: &Int96) -> i128 {
    let [low, high, day] = [0, 1, 2].map(|at| i128::from(moment.data()[at]));
    (day - JULIAN_EPOCH) * DAY_NANOS + (high << u32::BITS) + low
}

fn moment(nanos: i128) -> Int96 {
    let (day, time) = (nanos.div_euclid(DAY_NANOS) + JULIAN_EPOCH, nanos.rem_euclid(DAY_NANOS));
    vec![time as u32, (time >> u32::BITS) as u32, day as u32].into()
}

fn read_as<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    most: usize,
    value: impl Fn(T::T) -> Value,
) -> Result<Vec<Option<Value>>> {
    let (mut levels, mut stored) = (Vec::new(), Vec::new());
    let (rows, ..) = reader.read_records(most, Some(&mut levels), None, &mut stored)?;
    // A column that cannot hold nulls has no levels.
    levels.resize(rows, 1);
    let mut stored = stored.into_iter().map(value);
    Ok(levels.into_iter().map(|level| if level == 0 { None } else { stored.next() }).collect())
}

/// Its next values, of which there are fewer than `most` only at its end.
pub fn read(reader: &mut ColumnReader, most: usize) -> Result<Vec<Option<Value>>> {
    match reader {
        ColumnReader::BoolColumnReader(own) => read_as(own, most, |it| Value::Whole(it.into())),
        ColumnReader::Int32ColumnReader(own) => read_as(own, most, |it| Value::Whole(it.into())),
        ColumnReader::Int64ColumnReader(own) => read_as(own, most, |it| Value::Whole(it.into())),
        ColumnReader::Int96ColumnReader(own) => read_as(own, most, |it| Value::Whole(nanos(&it))),
        ColumnReader::FloatColumnReader(own) => read_as(own, most, |it| Value::Float(it.into())),
        ColumnReader::DoubleColumnReader(own) => read_as(own, most, Value::Float),
        ColumnReader::ByteArrayColumnReader(own) => read_as(own, most, Value::Bytes),
        ColumnReader::FixedLenByteArrayColumnReader(own) => {
            read_as(own, most, |it| Value::Bytes(it.into()))
        }
    }
}

fn write_as<T: DataType>(
    writer: &mut ColumnWriterImpl<T>,
    values: &[Option<Value>],
    store: impl Fn(&Value) -> T::T,
) -> Result<()> {
    let levels: Vec<i16> = values.iter().map(|value| value.is_some().into()).collect();
    let stored: Vec<T::T> = values.iter().flatten().map(store).collect();
    let has_levels = writer.get_descriptor().max_def_level() > 0;
    writer.write_batch(&stored, has_levels.then_some(&levels[..]), None).map(drop)
}

pub fn write(writer: &mut ColumnWriter, values: &[Option<Value>]) -> Result<()> {
    match writer {
        ColumnWriter::BoolColumnWriter(own) => write_as(own, values, |it| it.whole() != 0),
        ColumnWriter::Int32ColumnWriter(own) => write_as(own, values, |it| it.whole() as i32),
        ColumnWriter::Int64ColumnWriter(own) => write_as(own, values, |it| it.whole() as i64),
        ColumnWriter::Int96ColumnWriter(own) => write_as(own, values, |it| moment(it.whole())),
        ColumnWriter::FloatColumnWriter(own) => write_as(own, values, |it| it.float() as f32),
        ColumnWriter::DoubleColumnWriter(own) => write_as(own, values, Value::float),
        ColumnWriter::ByteArrayColumnWriter(own) => {
            write_as(own, values, |it| it.bytes(size_of::<i128>()))
        }
        ColumnWriter::FixedLenByteArrayColumnWriter(own) => {
            let length = own.get_descriptor().type_length() as usize;
            write_as(own, values, |it| it.bytes(length).into())
        }
    }
}
