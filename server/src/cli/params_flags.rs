//! The flags that name a parameter set.

use isoscope_core::{KeyModel, Params};

use super::one_of;

#[derive(clap::Args)]
pub struct ParamsFlags {
    /// The parameter set, such as csidh-512; `isoscope params` lists them
    #[arg(long, value_name = "NAME", required_unless_present = "p", conflicts_with = "p")]
    params: Option<String>,
    /// A custom prime that is 3 mod 4, in place of --params
    #[arg(long, allow_hyphen_values = true)]
    p: Option<String>,
    /// With --p, the form of the curve that a key stands for [default: montgomery+]
    #[arg(long, conflicts_with = "params", value_parser = one_of::<KeyModel>(KeyModel::ALL.iter().map(|model| model.name())))]
    key_model: Option<KeyModel>,
}

impl From<ParamsFlags> for Params {
    fn from(ParamsFlags { params, p, key_model }: ParamsFlags) -> Self {
        let p = p.unwrap_or_default().into();
        let key_model = key_model.unwrap_or(KeyModel::MontgomeryPlus);
        params.map_or(Self::Custom { p, key_model }, Self::Named)
    }
}
