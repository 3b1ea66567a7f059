//! Columns of text over Arrow's C data interface, by which they cross without a copy.
//!
//! The structs are those of <https://arrow.apache.org/docs/format/CDataInterface.html> and
//! `CStreamInterface.html`. All the unsafe code of the package is here.

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    mem, ptr, slice,
    sync::Arc,
};

use pyo3::{exceptions::PyValueError, prelude::*, types::PyCapsule};

const NULLABLE: i64 = 2;
/// A view is a length, and then either the text itself or its prefix, buffer and offset.
const VIEW_BYTES: usize = 16;
const MAX_INLINE: usize = 12;

#[repr(C)]
struct Schema {
    format: *const c_char,
    name: *const c_char,
    metadata: *const c_char,
    flags: i64,
    n_children: i64,
    children: *mut *mut Schema,
    dictionary: *mut Schema,
    release: Option<unsafe extern "C" fn(*mut Schema)>,
    private_data: *mut c_void,
}

#[repr(C)]
struct Array {
    length: i64,
    null_count: i64,
    offset: i64,
    n_buffers: i64,
    n_children: i64,
    buffers: *const *const u8,
    children: *mut *mut Array,
    dictionary: *mut Array,
    release: Option<unsafe extern "C" fn(*mut Array)>,
    private_data: *mut c_void,
}

#[repr(C)]
struct Stream {
    get_schema: unsafe extern "C" fn(*mut Stream, *mut Schema) -> c_int,
    get_next: unsafe extern "C" fn(*mut Stream, *mut Array) -> c_int,
    get_last_error: unsafe extern "C" fn(*mut Stream) -> *const c_char,
    release: Option<unsafe extern "C" fn(*mut Stream)>,
    private_data: *mut c_void,
}

// SAFETY: exported data never changes, and any thread may release it.
unsafe impl Send for Schema {}
unsafe impl Send for Array {}
unsafe impl Sync for Array {}

impl Drop for Schema {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: it has been neither released nor moved, or `release` would be null.
            unsafe { release(self) }
        }
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: as for a schema.
            unsafe { release(self) }
        }
    }
}

#[derive(Clone, Copy)]
enum Layout {
    Offsets32,
    Offsets64,
    Views,
}

/// An array of text that another library owns.
pub struct Imported {
    array: Array,
    layout: Layout,
}

impl Imported {
    /// The arrays of an object that has `__arrow_c_stream__`.
    pub fn all(column: &Bound<PyAny>) -> PyResult<Vec<Self>> {
        let capsule = column.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?.as_ptr();
        // SAFETY: a capsule of that name holds a stream, which it releases when it is dropped.
        let arrays = unsafe { Self::drain(stream.cast()) };
        arrays.ok_or_else(|| PyValueError::new_err("the column gave no Arrow stream of text"))
    }

    /// # Safety
    /// `stream` points to an `ArrowArrayStream`.
    unsafe fn drain(stream: *mut Stream) -> Option<Vec<Self>> {
        // SAFETY: zeros are a released schema or array, for the stream to write over.
        unsafe {
            (*stream).release?;
            let mut schema: Schema = mem::zeroed();
            if ((*stream).get_schema)(stream, &mut schema) != 0 {
                return None;
            }
            let layout = match CStr::from_ptr(schema.format).to_bytes() {
                b"u" => Layout::Offsets32,
                b"U" => Layout::Offsets64,
                b"vu" => Layout::Views,
                _ => return None,
            };
            let mut arrays = Vec::new();
            loop {
                let mut array: Array = mem::zeroed();
                match ((*stream).get_next)(stream, &mut array) {
                    0 if array.release.is_some() => arrays.push(Self { array, layout }),
                    0 => return Some(arrays),
                    _ => return None,
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        self.array.length as usize
    }

    /// A null is empty.
    pub fn get(&self, row: usize) -> &[u8] {
        assert!(row < self.len());
        let at = row + self.array.offset as usize;
        // SAFETY: the row is in the array, whose buffers have the layout that its schema named.
        unsafe {
            let validity = self.buffer(0);
            if !validity.is_null() && *validity.add(at / 8) & (1 << (at % 8)) == 0 {
                return &[];
            }
            let (buffer, start, length) = self.place(at);
            if length == 0 { &[] } else { slice::from_raw_parts(buffer.add(start), length) }
        }
    }

    /// # Safety
    /// The array has that many buffers.
    unsafe fn buffer(&self, number: usize) -> *const u8 {
        unsafe { *self.array.buffers.add(number) }
    }

    /// A text's buffer, start and length.
    ///
    /// # Safety
    /// `at` is a slot of the array that is not null.
    unsafe fn place(&self, at: usize) -> (*const u8, usize, usize) {
        unsafe {
            let slots = self.buffer(1);
            let [start, end] = match self.layout {
                Layout::Offsets32 => {
                    let pair: [u32; 2] = ptr::read_unaligned(slots.cast::<u32>().add(at).cast());
                    [pair[0] as usize, pair[1] as usize]
                }
                Layout::Offsets64 => {
                    let pair: [u64; 2] = ptr::read_unaligned(slots.cast::<u64>().add(at).cast());
                    [pair[0] as usize, pair[1] as usize]
                }
                Layout::Views => {
                    let view = slots.add(at * VIEW_BYTES);
                    let [length, _, buffer, start]: [u32; 4] = ptr::read_unaligned(view.cast());
                    return match length as usize {
                        length @ ..=MAX_INLINE => (view, size_of::<u32>(), length),
                        length => (self.buffer(2 + buffer as usize), start as usize, length),
                    };
                }
            };
            (self.buffer(2), start, end - start)
        }
    }
}

/// An array in Arrow's layout for large strings. Empty text is null.
pub struct Built {
    validity: Vec<u8>,
    offsets: Vec<u64>,
    text: String,
    nulls: usize,
}

impl Built {
    pub fn with_capacity(rows: usize) -> Self {
        let mut offsets = Vec::with_capacity(rows + 1);
        offsets.push(0);
        let validity = Vec::with_capacity(rows.div_ceil(8));
        Self { validity, offsets, text: String::new(), nulls: 0 }
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn push(&mut self, text: &str) {
        let row = self.len();
        if row.is_multiple_of(8) {
            self.validity.push(0);
        }
        self.validity[row / 8] |= u8::from(!text.is_empty()) << (row % 8);
        self.nulls += usize::from(text.is_empty());
        self.text.push_str(text);
        self.offsets.push(self.text.len() as u64);
    }

    pub fn get(&self, row: usize) -> &str {
        &self.text[self.offsets[row] as usize..self.offsets[row + 1] as usize]
    }
}

/// What an exported array points to, until it is released.
struct Lent {
    buffers: [*const u8; 3],
    _owner: Arc<Built>,
}

unsafe extern "C" fn release_schema(schema: *mut Schema) {
    // SAFETY: the consumer passes the schema, whose strings are static.
    unsafe { (*schema).release = None }
}

unsafe extern "C" fn release_array(array: *mut Array) {
    // SAFETY: the consumer passes the array once, with the box that it was exported with.
    unsafe {
        drop(Box::from_raw((*array).private_data.cast::<Lent>()));
        (*array).release = None;
    }
}

/// An array that pyarrow and Polars take as their own.
#[pyclass(frozen, module = "showtell._native")]
pub struct Exported(pub Arc<Built>);

#[pymethods]
impl Exported {
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        // The protocol lets a producer give its own type instead.
        drop(requested_schema);
        let schema = Schema {
            format: c"U".as_ptr(),
            name: c"".as_ptr(),
            metadata: ptr::null(),
            flags: NULLABLE,
            n_children: 0,
            children: ptr::null_mut(),
            dictionary: ptr::null_mut(),
            release: Some(release_schema),
            private_data: ptr::null_mut(),
        };
        let built = &self.0;
        let buffers = [built.validity.as_ptr(), built.offsets.as_ptr().cast(), built.text.as_ptr()];
        let lent = Box::into_raw(Box::new(Lent { buffers, _owner: built.clone() }));
        let array = Array {
            length: built.len() as i64,
            null_count: built.nulls as i64,
            offset: 0,
            n_buffers: buffers.len() as i64,
            n_children: 0,
            // SAFETY: the box was made just above.
            buffers: unsafe { (*lent).buffers.as_ptr() },
            children: ptr::null_mut(),
            dictionary: ptr::null_mut(),
            release: Some(release_array),
            private_data: lent.cast(),
        };
        let array = PyCapsule::new_with_value(py, array, c"arrow_array")?;
        Ok((PyCapsule::new_with_value(py, schema, c"arrow_schema")?, array))
    }
}
