//! YAML as JSON. Plain serde would lose what merge keys bring in, and refuse an integer of over 64 bits.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor},
};
use serde_json::{Map, Value};

const MERGE: &str = "<<";

pub fn parse(text: &str) -> Result<Value, serde_norway::Error> {
    serde_norway::from_str(text).map(|Node(value)| value)
}

struct Node(Value);

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Nodes).map(Node)
    }
}

struct Nodes;

macro_rules! scalars {
    ($($method:ident: $from:ty as $to:ty,)*) => {
        $(fn $method<E>(self, value: $from) -> Result<Value, E> {
            Ok((value as $to).into())
        })*
    };
}

impl<'de> Visitor<'de> for Nodes {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    scalars! {
        visit_bool: bool as bool,
        visit_i64: i64 as i64,
        visit_u64: u64 as u64,
        visit_i128: i128 as f64,
        visit_u128: u128 as f64,
        visit_f64: f64 as f64,
        visit_str: &str as &str,
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    /// A tagged value, whose tag is dropped.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        tagged.variant::<String>()?.1.newtype_variant().map(|Node(value)| value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|Node(own)| own))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some((Node(key), Node(value))) = entries.next_entry()? {
            map.insert(key.as_str().map_or_else(|| key.to_string(), String::from), value);
        }
        let merged = match map.remove(MERGE) {
            Some(Value::Array(maps)) => maps,
            other => Vec::from_iter(other),
        };
        // Its own keys win, and then those of the earlier maps.
        for (key, value) in merged.iter().filter_map(Value::as_object).flatten() {
            map.entry(key).or_insert_with(|| value.clone());
        }
        Ok(map.into())
    }
}
