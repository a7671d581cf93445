//! OpenAPI schemas for the types whose JSON is not a plain struct or enum.

use utoipa::openapi::schema::{
    AdditionalProperties, ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, Type,
};
use utoipa::openapi::{Ref, RefOr};
use utoipa::{PartialSchema, ToSchema};

use super::{Curve, Integer, Key, Params, Point, Polynomial};
use crate::KeyModel;

fn of_type(kind: Type) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(kind)
}

fn string_or_integer(description: &str) -> RefOr<Schema> {
    OneOfBuilder::new()
        .item(of_type(Type::String))
        .item(of_type(Type::Integer))
        .description(Some(description))
        .into()
}

/// A closed object with a required `p`, and integers under the other names.
fn with_p(title: &str, required: &[&str], optional: &[&str]) -> ObjectBuilder {
    let closed = of_type(Type::Object)
        .title(Some(title))
        .additional_properties(Some(AdditionalProperties::FreeForm(false)));
    let fields = ["p"].iter().chain(required).chain(optional);
    let object = fields.fold(closed, |object, name| object.property(*name, Ref::from_schema_name("Integer")));
    ["p"].iter().chain(required).fold(object, |object, name| object.required(*name))
}

/// A closed object with a required `curve`.
fn around_curve(title: &str, curve: RefOr<Schema>) -> ObjectBuilder {
    let closed = of_type(Type::Object)
        .title(Some(title))
        .additional_properties(Some(AdditionalProperties::FreeForm(false)));
    closed.property("curve", curve).required("curve")
}

fn over_field(title: &str, required: &[&str], optional: &[&str]) -> ObjectBuilder {
    with_p(title, required, &[optional, &["extension"]].concat()).property("modulus", of_type(Type::String))
}

fn model(name: &str) -> ObjectBuilder {
    of_type(Type::String).enum_values(Some([name]))
}

impl PartialSchema for Integer {
    fn schema() -> RefOr<Schema> {
        string_or_integer(
            "An integer: a string with decimal, `0x` hex or an expression such as `2^255 - 19`, or a \
             JSON integer of any length.",
        )
    }
}

impl PartialSchema for Key {
    fn schema() -> RefOr<Schema> {
        string_or_integer(
            "A key in hex, base64 or PEM. A key that is a point may also be a certificate, a certificate \
             request, DER, an SSH key or a JWK. With the `integer` encoding, the key is an integer, in a \
             string or as a JSON number.",
        )
    }
}

impl PartialSchema for Point {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .item(
                ArrayBuilder::new()
                    .items(Ref::from_schema_name("Integer"))
                    .min_items(Some(2))
                    .max_items(Some(2)),
            )
            .item(of_type(Type::String))
            .description(Some(
                "A point: [x, y] in the curve's own model; the hex of its SEC 1, RFC 8032 or Zcash \
                 encoding; `G` for the curve's generator; or `infinity`.",
            ))
            .into()
    }
}

impl PartialSchema for Polynomial {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .item(ArrayBuilder::new().items(Ref::from_schema_name("Integer")))
            .item(of_type(Type::String))
            .description(Some(
                "A polynomial: the list of its coefficients from the constant term up, or an expression \
                 in x.",
            ))
            .into()
    }
}

impl PartialSchema for Params {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .item(of_type(Type::String).title(Some(
                "A name from /v1/params, or x25519. To validate keys, also a name from /v1/curves, or auto",
            )))
            .item(with_p("A prime p ≡ 3 mod 4", &[], &[]).property("key_model", KeyModel::schema()))
            .item(
                around_curve(
                    "To validate keys on a custom curve: the curve and the prime order of its subgroup",
                    Ref::from_schema_name("Curve").into(),
                )
                .property("subgroup_order", Ref::from_schema_name("Integer"))
                .property("cofactor", Ref::from_schema_name("Integer")),
            )
            .into()
    }
}

impl PartialSchema for Curve {
    fn schema() -> RefOr<Schema> {
        let ainvs =
            ArrayBuilder::new().items(Ref::from_schema_name("Integer")).min_items(Some(2)).max_items(Some(5));
        let general = over_field("y² + a₁xy + a₃y = x³ + a₂x² + a₄x + a₆", &[], &[])
            .property("ainvs", ainvs)
            .required("ainvs");
        OneOfBuilder::new()
            .item(of_type(Type::String).title(Some("A name or OID from /v1/curves, or the text of a script, a listing, a key, a certificate or a catalogue's entry")))
            .item(
                around_curve("One curve selected from a text that has several, or a text's curve over an \
                    extension field", of_type(Type::String).into())
                    .property("select", Ref::from_schema_name("Integer"))
                    .property("extension", Ref::from_schema_name("Integer"))
                    .property("modulus", of_type(Type::String)),
            )
            .item(over_field("A curve with this j-invariant", &["j"], &[]).property("model", model("weierstrass")))
            .item(over_field("y² = x³ + ax + b", &["a", "b"], &[]).property("model", model("weierstrass")))
            .item(general.property("model", model("weierstrass")))
            .item(
                over_field("by² = x³ + ax² + x", &["a"], &["b"])
                    .property("model", model("montgomery"))
                    .required("model"),
            )
            .item(
                over_field("ax² + y² = 1 + dx²y²", &["d"], &["a"])
                    .property("model", model("edwards"))
                    .required("model"),
            )
            .description(Some(
                "The field is F_p, or the extension of F_p given by the polynomial `modulus` or by the \
                 degree `extension`. Coefficients are elements of the field, and may use `/`, `p` and the \
                 field's variable. `ainvs` lists all five coefficients, or just a₄ and a₆. `p` is any \
                 prime, or the name of a parameter set.",
            ))
            .into()
    }
}

impl PartialSchema for super::Message {
    fn schema() -> RefOr<Schema> {
        of_type(Type::String).description(Some("The hex of a message's bytes.")).into()
    }
}

impl ToSchema for super::Message {}
impl ToSchema for Integer {}
impl ToSchema for Key {}
impl ToSchema for Point {}
impl ToSchema for Polynomial {}

impl ToSchema for Params {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        Curve::schemas(schemas);
        schemas.push(("Curve".into(), Curve::schema()));
    }
}

impl ToSchema for Curve {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push(("Integer".into(), Integer::schema()));
    }
}
