//! What a parameter's type and constraints allow, and values that are made up to fit.

use crate::aws::entry::type_of;
use crate::aws::parameter::Declared;
use crate::check::pattern::AllowedPattern;
use crate::tree::limits::check::MAX_PARAMETER_VALUE_BYTES;
use crate::tree::node::{Node, Text};

const REGIONS: [&str; 2] = ["us-west-2", "us-east-1"];
/// The end of each type's name, and the start of its IDs.
const ID_PREFIXES: [(&str, &str); 6] = [
    ("Image::Id", "ami-"),
    ("Instance::Id", "i-"),
    ("SecurityGroup::Id", "sg-"),
    ("Subnet::Id", "subnet-"),
    ("Volume::Id", "vol-"),
    ("VPC::Id", "vpc-"),
];

/// What one value, or one item of a list, must be like.
pub(super) struct Constraints<'t> {
    format: ValueFormat,
    pub allowed: Vec<&'t str>,
    pattern: Option<AllowedPattern>,
    lengths: (usize, usize),
}

enum ValueFormat {
    Text,
    /// The least and the most.
    Number(f64, f64),
    Id(&'static str),
    HostedZone,
    /// An availability zone of this region.
    Zone(Text),
    Region,
    Account,
}

impl<'t> Constraints<'t> {
    pub const REGION: Self = Self::of_format(ValueFormat::Region);
    pub const ACCOUNT: Self = Self::of_format(ValueFormat::Account);

    const fn of_format(format: ValueFormat) -> Self {
        Self { format, allowed: Vec::new(), pattern: None, lengths: (0, MAX_PARAMETER_VALUE_BYTES) }
    }

    pub fn of(declared: &Declared<'t>, region: Option<&str>) -> Self {
        let text = |key| declared.node.get(key).and_then(Node::text);
        let bound = |key, otherwise| text(key).and_then(|bound| bound.parse().ok()).unwrap_or(otherwise);
        let item_type = type_of(declared.node).trim().trim_end_matches('>').rsplit('<').next().unwrap_or_default();
        let format = match ID_PREFIXES.iter().find(|(end, _)| item_type.ends_with(end)) {
            Some((_, prefix)) => ValueFormat::Id(prefix),
            None if item_type == "Number" => {
                ValueFormat::Number(bound("MinValue", f64::MIN), bound("MaxValue", f64::MAX))
            }
            None if item_type.ends_with("HostedZone::Id") => ValueFormat::HostedZone,
            None if item_type.ends_with("AvailabilityZone::Name") => {
                ValueFormat::Zone(region.unwrap_or(REGIONS[1]).into())
            }
            None => ValueFormat::Text,
        };
        // The constraints of an SSM type are on the parameter's name.
        if declared.is_ssm {
            return Self::of_format(format);
        }
        let length = |key| {
            text(key)
                .and_then(|length| length.parse::<usize>().ok())
                .map(|length| length.min(MAX_PARAMETER_VALUE_BYTES))
        };
        Self {
            format,
            allowed: allowed_values(declared),
            pattern: text("AllowedPattern").and_then(AllowedPattern::new),
            lengths: (length("MinLength").unwrap_or(0), length("MaxLength").unwrap_or(MAX_PARAMETER_VALUE_BYTES)),
        }
    }

    pub fn allows(&self, text: &str) -> bool {
        let has_format = match &self.format {
            ValueFormat::Text | ValueFormat::HostedZone => true,
            ValueFormat::Number(least, most) => {
                text.parse().is_ok_and(|number: f64| (*least..=*most).contains(&number))
            }
            ValueFormat::Id(prefix) => text.starts_with(prefix),
            ValueFormat::Zone(_) | ValueFormat::Region => text.split('-').count() >= 3,
            ValueFormat::Account => text.len() == 12 && text.bytes().all(|byte| byte.is_ascii_digit()),
        };
        has_format
            && (self.allowed.is_empty() || self.allowed.contains(&text))
            && (self.lengths.0..=self.lengths.1).contains(&text.chars().count())
            && self.pattern.as_ref().is_none_or(|pattern| pattern.matches(text))
    }

    /// What every value starts with.
    pub fn prefix(&self) -> &'static str {
        if let ValueFormat::Id(prefix) = self.format { prefix } else { "" }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.format, ValueFormat::Number(..))
    }

    /// A value that fits, if one is found. Different `serial`s give different ones, as far as there are enough.
    pub fn made_up(&self, serial: usize) -> Text {
        let plain = match &self.format {
            ValueFormat::Text => format!("standin{serial}"),
            ValueFormat::Number(least, most) => number_between(*least, *most, serial),
            ValueFormat::Id(prefix) => format!("{prefix}{serial:017x}"),
            ValueFormat::HostedZone => format!("ZSTANDIN{serial}"),
            ValueFormat::Zone(region) => format!("{region}{}", char::from(b'a' + ((serial + 25) % 26) as u8)),
            ValueFormat::Region => REGIONS[serial % 2].into(),
            ValueFormat::Account => (123_456_789_011_u64 + serial as u64).to_string(),
        };
        if self.allows(&plain) {
            return plain.into();
        }
        let (least, most) = self.lengths;
        let digits = format!("{serial:0>least$}");
        let usual = [
            format!("{plain:x<least$}"),
            format!("10.{}.{}.0/24", serial / 256 % 256, serial % 256),
            format!("{plain}@example.com"),
            format!("{plain}.example.com"),
            digits[digits.len().saturating_sub(most)..].into(),
        ];
        let extras = [2, 1, 0, 4, 8, 16, least, least / 2 + 1];
        let examples = self.pattern.iter().flat_map(|pattern| extras.map(|extra| pattern.example(serial, extra)));
        usual.into_iter().chain(examples).find(|text| !text.is_empty() && self.allows(text)).unwrap_or(plain).into()
    }
}

pub(in crate::check) fn allowed_values<'t>(declared: &Declared<'t>) -> Vec<&'t str> {
    declared.node.get("AllowedValues").and_then(Node::items).unwrap_or_default().iter().filter_map(Node::text).collect()
}

/// A whole number near 2 if there is one, since it may well be a count.
fn number_between(least: f64, most: f64, serial: usize) -> String {
    let first = least.ceil().max(most.floor().min(1.0));
    let choices = most.floor() - first + 1.0;
    if choices < 1.0 { least.to_string() } else { (first + serial as f64 % choices).to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::aws::parameter;
    use crate::tree::template::Template;

    fn made_up(declaration: &str) -> Vec<Text> {
        let template = Template::from_json(&format!(r#"{{"Parameters": {{"P": {declaration}}}}}"#)).unwrap();
        let constraints = Constraints::of(&parameter::declared(&template.root).next().unwrap(), Some("eu-west-1"));
        vec![constraints.made_up(1), constraints.made_up(2)]
    }

    #[test]
    fn values_fit_the_type_and_the_bounds() {
        assert_eq!(made_up(r#"{"Type": "String"}"#), ["standin1", "standin2"]);
        assert_eq!(made_up(r#"{"Type": "String", "MinLength": 10}"#), ["standin1xx", "standin2xx"]);
        assert_eq!(made_up(r#"{"Type": "String", "MaxLength": 3}"#), ["1", "2"]);
        assert_eq!(made_up(r#"{"Type": "Number"}"#), ["2", "3"]);
        assert_eq!(made_up(r#"{"Type": "List<Number>", "MinValue": 1024, "MaxValue": 1025}"#), ["1025", "1024"]);
        assert_eq!(made_up(r#"{"Type": "Number", "MaxValue": -4}"#), ["-4", "-4"]);
        assert_eq!(made_up(r#"{"Type": "Number", "MinValue": 0.25, "MaxValue": 0.5}"#), ["0.25", "0.25"]);
        assert_eq!(made_up(r#"{"Type": "List<AWS::EC2::AvailabilityZone::Name>"}"#), ["eu-west-1a", "eu-west-1b"]);
        assert_eq!(made_up(r#"{"Type": "AWS::EC2::VPC::Id"}"#), ["vpc-00000000000000001", "vpc-00000000000000002"]);
    }

    #[test]
    fn values_match_the_pattern_and_differ() {
        for pattern in [
            r"[A-Z]{3}-\d{2}",
            r"^arn:aws:iam::\d{12}:role/.+$",
            r"(\d{1,3}\.){3}\d{1,3}/\d{1,2}",
            "red|green",
            "[a-z]*",
        ] {
            let values = made_up(&serde_json::json!({"Type": "String", "AllowedPattern": pattern}).to_string());
            let whole = regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
            assert!(
                values.iter().all(|value| whole.is_match(value)) && values[0] != values[1],
                "{pattern}: {values:?}"
            );
        }
    }
}
