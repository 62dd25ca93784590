//! A misspelt field of a record, which would silently take the default of the one that was meant.

use foldhash::HashSet;

use crate::aws::function::Function;
use crate::aws::tokens::{Token, tokens};
use crate::eval::Evaluator;
use crate::residual::{Object, Value};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::node::{Node, Text};
use crate::tree::wording::{Shown, is_one_slip_from};

impl<'t> Evaluator<'t> {
    /// Refuses a `record` that lacks the field `wanted`, and has a similar one that nothing reads or gives a default.
    pub(super) fn check_for_misspelt_field(
        &self,
        site: Site<'t>,
        (record, fields): (&Value<'t>, &Object<'t>),
        wanted: &str,
        has_default: impl Fn(&Text) -> Result<'t, bool>,
    ) -> Result<'t, ()> {
        self.budget.work(site, fields.fields.len() / 2)?;
        for (name, value) in fields.fields.iter().filter(|(name, _)| name != "Key" && is_one_slip_from(name, wanted)) {
            let read = self.names_after_dots.get_or_init(|| {
                let mut names = HashSet::default();
                add_names_after_dots(&self.template.root, &mut names);
                names
            });
            if !read.contains(name.as_str()) && !has_default(name)? {
                let (shown, meant) = (Shown(name), Shown(wanted));
                let cause = format!("nothing reads the field `{shown}`, and `{meant}` would take its default");
                let remedy = format!("did you mean `{meant}`? If not, give `{meant}` too");
                let fault = match record.site.get(name) {
                    Some(written) => Fault::new(Code::FIELD_MISSPELT, written, cause).on_key().meaning(name, wanted),
                    None => Fault::new(Code::FIELD_MISSPELT, value.site, cause),
                };
                return Err(fault.remedy(remedy).used_at(site).into());
            }
        }
        Ok(())
    }
}

fn add_names_after_dots<'t>(node: &'t Node, names: &mut HashSet<&'t str>) {
    let segments =
        |name: &'t str| name.split('.').filter_map(|segment| segment.split([':', '}']).next()).map(str::trim);
    let holes =
        |text: &'t str| tokens(text).filter_map(|token| if let Token::Hole(hole) = token { Some(hole) } else { None });
    for (key, value) in node.fields().unwrap_or_default() {
        let texts =
            value.items().unwrap_or(std::slice::from_ref(value)).iter().map(|part| part.as_str().unwrap_or_default());
        names.extend(holes(key).flat_map(|hole| segments(hole).skip(1)));
        if matches!(Function::named(key), Some(Function::Ref | Function::GetAtt)) {
            names.extend(texts.flat_map(segments).skip(1));
        } else {
            names.extend(texts.flat_map(holes).flat_map(|hole| segments(hole).skip(1)));
        }
        add_names_after_dots(value, names);
    }
    node.items().unwrap_or_default().iter().for_each(|item| add_names_after_dots(item, names));
}
