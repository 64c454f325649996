//! Argument types that carry their own limits, so the check and the schema cannot disagree.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::tab::TabId;
use crate::model::web::WebUrl;

/// A whole number within bounds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Int<const MIN: i32, const MAX: i32, const DEFAULT: i32 = 0>(i32);

/// A string whose length in characters is within bounds.
#[derive(Clone, Debug)]
pub struct Text<const MIN: usize, const MAX: usize>(pub String);

/// A list of at least one item.
#[derive(Debug)]
pub struct List<T, const MAX: usize>(pub Vec<T>);

/// An absolute HTTP(S) URL with no user info.
#[derive(Debug)]
pub struct Address(pub WebUrl);

const MAX_URL: usize = 20_000;

impl<const MIN: i32, const MAX: i32, const DEFAULT: i32> Int<MIN, MAX, DEFAULT> {
    pub fn get(self) -> i32 {
        self.0
    }

    pub fn is_above_default(self) -> bool {
        self.0 > DEFAULT
    }

    pub fn count(self) -> usize {
        const { assert!(MIN >= 0) };
        self.0.unsigned_abs() as usize
    }
}

impl<const MIN: i32, const MAX: i32, const DEFAULT: i32> Default for Int<MIN, MAX, DEFAULT> {
    fn default() -> Self {
        const { assert!(MIN <= DEFAULT && DEFAULT <= MAX) };
        Self(DEFAULT)
    }
}

impl<'de, const MIN: i32, const MAX: i32, const DEFAULT: i32> Deserialize<'de>
    for Int<MIN, MAX, DEFAULT>
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        whole(input, MIN.into(), MAX.into()).map(|number| Self(number as i32))
    }
}

impl<'de> Deserialize<'de> for TabId {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        whole(input, 1, (1 << 53) - 1).map(|number| number.unsigned_abs().into())
    }
}

impl<'de, const MIN: usize, const MAX: usize> Deserialize<'de> for Text<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        match text.chars().count() {
            length if (MIN..=MAX).contains(&length) => Ok(Self(text)),
            length => {
                Err(Error::custom(format!("must have {MIN} to {MAX} characters, not {length}")))
            }
        }
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let items = Vec::deserialize(input)?;
        match items.len() {
            length if (1..=MAX).contains(&length) => Ok(Self(items)),
            length => Err(Error::custom(format!("must have 1 to {MAX} items, not {length}"))),
        }
    }
}

impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Text(text) = Text::<1, MAX_URL>::deserialize(input)?;
        let url: WebUrl = text.parse().map_err(|cause| {
            Error::custom(format!("must be absolute, as in https://example.com/ ({cause})"))
        })?;
        if !url.as_url().username().is_empty() || url.as_url().password().is_some() {
            return Err(Error::custom("must not hold a user name or password"));
        }
        Ok(Self(url))
    }
}

/// JSON Schema counts `5.0` as an integer, and some clients write it so.
fn whole<'de, D: Deserializer<'de>>(input: D, min: i64, max: i64) -> Result<i64, D::Error> {
    serde_json::Value::deserialize(input)?
        .as_f64()
        .filter(|number| number.fract() == 0.0 && (min as f64..=max as f64).contains(number))
        .map(|number| number as i64)
        .ok_or_else(|| Error::custom(format!("must be a whole number from {min} to {max}")))
}

macro_rules! schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:tt) => {
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema!([] TabId, |_| { "type": "integer", "minimum": 1 });
schema!([] Address, |_| { "type": "string", "maxLength": MAX_URL });
schema!([const MIN: i32, const MAX: i32, const DEFAULT: i32] Int<MIN, MAX, DEFAULT>,
    |_| { "type": "integer", "minimum": MIN, "maximum": MAX });
schema!([const MIN: usize, const MAX: usize] Text<MIN, MAX>,
    |_| { "type": "string", "maxLength": MAX });
schema!([T: JsonSchema, const MAX: usize] List<T, MAX>,
    |generator| { "type": "array", "items": generator.subschema_for::<T>(), "minItems": 1, "maxItems": MAX });
schema!([] super::key::KeyPress, |_| { "type": "string", "maxLength": 50 });
