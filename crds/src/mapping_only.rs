//! serde also reads a struct from a list of its fields, and so would take `tls: [a]` for `tls: {secretName: a}`.

use serde::{Deserializer, de::Visitor};

pub(crate) struct MappingOnly<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for MappingOnly<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use crate::{common::Reference, shardingsphere::Selector};

    #[test]
    fn a_list_is_not_read_as_a_mapping() {
        assert!(serde_json::from_str::<Reference>(r#"{"name": "a", "namespace": "b"}"#).is_ok());
        assert!(serde_json::from_str::<Reference>(r#"["a", "b"]"#).is_err());
        assert!(serde_json::from_str::<Selector>(r#"[[], {"a": "b"}]"#).is_err());
    }
}
