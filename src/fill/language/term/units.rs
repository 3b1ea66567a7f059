//! Common units, each as a multiple of its dimension's base. The bases are chosen so that every
//! factor is an exact decimal.

use std::sync::LazyLock;

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    /// Thousands and millions of anything.
    Count,
    Data,
    /// Where `KB` means 1,024 bytes.
    BinaryData,
    Time,
    Length,
    Mass,
    Volume,
    Area,
    Speed,
    Temperature,
    Pressure,
    Energy,
    Power,
    Angle,
}

/// The dimension, the factor, and the names. The first name is the unit's own in programs, and
/// the others are read in cells, in any letter case.
#[rustfmt::skip]
const UNITS: &[(Dimension, &str, &str)] = { use Dimension::*; &[
    (Count, "1", "ones"),
    (Count, "1000", "thousands k thousand"),
    (Count, "100000", "lakhs l lakh lac"),
    (Count, "1000000", "millions m mm mn mio mil million"),
    (Count, "10000000", "crores cr crore"),
    (Count, "1000000000", "billions b bn g billion"),
    (Count, "1000000000000", "trillions t tn trillion"),
    (Data, "1", "bytes b byte"),
    (Data, "1000", "kB k kilobytes"),
    (Data, "1000000", "MB m megabytes"),
    (Data, "1000000000", "GB g gigabytes"),
    (Data, "1000000000000", "TB t terabytes"),
    (Data, "1000000000000000", "PB"),
    (BinaryData, "1", "bytes_by_1024 b byte bytes"),
    (BinaryData, "1024", "KiB k kb ki"),
    (BinaryData, "1048576", "MiB m mb mi"),
    (BinaryData, "1073741824", "GiB g gb gi"),
    (BinaryData, "1099511627776", "TiB t tb ti"),
    (BinaryData, "1125899906842624", "PiB pb"),
    (Time, "1", "seconds s sec secs second"),
    (Time, "60", "minutes m min mins minute"),
    (Time, "3600", "hours h hr hrs hour"),
    (Time, "86400", "days d day"),
    (Time, "604800", "weeks w wk wks week"),
    (Time, "2629800", "months mo mos month"),
    (Time, "31557600", "years y yr yrs year"),
    (Time, "0.001", "ms"),
    (Length, "1", "m meter meters metre metres"),
    (Length, "0.01", "cm"),
    (Length, "0.001", "mm"),
    (Length, "1000", "km kms"),
    (Length, "0.0254", "inches in inch \" ″ ” ''"),
    (Length, "0.3048", "feet ft foot ' ′ ’"),
    (Length, "0.9144", "yards yd yds yard"),
    (Length, "1609.344", "miles mi mile"),
    (Length, "1852", "nmi"),
    (Mass, "1", "kg kgs kilo kilos kilograms"),
    (Mass, "0.001", "g gr gram grams"),
    (Mass, "0.000001", "mg"),
    (Mass, "1000", "tonnes t tonne"),
    (Mass, "0.45359237", "lb lbs pound pounds"),
    (Mass, "0.028349523125", "oz ounce ounces"),
    (Mass, "6.35029318", "stone st"),
    (Mass, "907.18474", "short_tons"),
    (Volume, "1", "litres l liter liters litre"),
    (Volume, "0.001", "ml cc"),
    (Volume, "0.01", "cl"),
    (Volume, "1000", "m3"),
    (Volume, "3.785411784", "gallons gal gallon"),
    (Volume, "0.946352946", "quarts qt quart"),
    (Volume, "0.473176473", "pints pt pint"),
    (Volume, "0.2365882365", "cups cup"),
    (Volume, "0.0295735295625", "fl_oz oz"),
    (Volume, "0.01478676478125", "tbsp tablespoon tablespoons"),
    (Volume, "0.00492892159375", "tsp teaspoon teaspoons"),
    (Volume, "4.54609", "imperial_gallons"),
    (Volume, "28.316846592", "ft3"),
    (Area, "1", "m2 sqm"),
    (Area, "1000000", "km2"),
    (Area, "10000", "hectares ha hectare"),
    (Area, "0.09290304", "ft2 sqft"),
    (Area, "0.00064516", "in2"),
    (Area, "0.83612736", "yd2"),
    (Area, "4046.8564224", "acres ac acre"),
    (Area, "2589988.110336", "mi2"),
    (Speed, "1000", "km/h kph kmh"),
    (Speed, "1609.344", "mph"),
    (Speed, "3600", "m/s"),
    (Speed, "1852", "knots kn kt knot"),
    (Speed, "1097.28", "ft/s"),
    (Temperature, "1.8", "Celsius c"),
    (Temperature, "1", "Fahrenheit f"),
    (Temperature, "1.8", "kelvins k kelvin"),
    (Pressure, "1000", "kPa"),
    (Pressure, "100000", "bar"),
    (Pressure, "101325", "atm"),
    (Pressure, "6894.757293168", "psi"),
    (Pressure, "133.322387415", "mmHg"),
    (Energy, "1000", "kJ"),
    (Energy, "4184", "kcal calories"),
    (Energy, "3600000", "kWh"),
    (Energy, "1055.05585262", "BTU"),
    (Power, "1000", "kW"),
    (Power, "1", "W watts"),
    (Power, "745.699871582", "hp bhp"),
    (Angle, "1", "degrees deg"),
    (Angle, "57.29577951308232", "radians rad"),
]};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit(usize);

impl Unit {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..UNITS.len()).map(Self)
    }

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        let known =
            text.attempt(|text| text.choice(Self::all().map(|unit| (unit.to_string(), unit))));
        known.or_else(|| text.expect("a unit"))
    }

    pub fn dimension(self) -> Dimension {
        UNITS[self.0].0
    }

    pub fn factor(self) -> Decimal {
        static FACTORS: LazyLock<Vec<Decimal>> = LazyLock::new(|| {
            UNITS.iter().map(|unit| unit.1.parse().expect("a factor is a decimal")).collect()
        });
        FACTORS[self.0]
    }

    /// What its zero is in the base unit. Temperatures have degrees Rankine as their base.
    pub fn zero(self) -> Decimal {
        match self.names().next() {
            Some("Celsius") => Decimal::new(49_167, 2),
            Some("Fahrenheit") => Decimal::new(45_967, 2),
            _ => Decimal::ZERO,
        }
    }

    /// The table lists each dimension's commoner units first.
    pub fn rarity(self) -> f32 {
        (self.dimension().units().take_while(|&other| other != self).count() as f32).ln_1p()
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        UNITS[self.0].2.split(' ')
    }

    pub fn is_called(self, name: &str) -> bool {
        self.names().any(|own| own.eq_ignore_ascii_case(name))
    }
}

impl Dimension {
    pub fn units(self) -> impl Iterator<Item = Unit> + Clone {
        Unit::all().filter(move |unit| unit.dimension() == self)
    }

    /// A number with no unit is so many ones, and in any other dimension it is no measure.
    pub fn unit(self, name: &str) -> Option<Unit> {
        self.units().find(|unit| unit.is_called(name) || self == Self::Count && name.is_empty())
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.names().next().unwrap_or_default())
    }
}
