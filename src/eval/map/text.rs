//! Iteration text over a list whose length is known only at deployment.

use crate::aws::function::Function;
use crate::eval::Evaluator;
use crate::residual::{Kind, List, Source, Value};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, Unknown};

/// An export cannot be blank, and every region has zones. Any other list may be empty, and would map to one item.
pub(crate) fn is_never_empty(list: &Value) -> bool {
    match list.kind() {
        Kind::Call(Function::Split | Function::Unpack, arguments) => {
            matches!(arguments[1].kind(), Kind::Call(Function::ImportValue, _))
        }
        kind => matches!(kind, Kind::Call(Function::GetAZs, _)),
    }
}

/// Whether a deploy-time list may turn out to be `[""]`, or to have no items.
pub(crate) fn may_be_blank(list: &Value) -> bool {
    let is_mapped_zones = matches!(list.kind(), Kind::Call(Function::Unpack, arguments)
        if matches!(arguments[1].kind(), Kind::Call(Function::Join, joined)
            if matches!(joined[1].kind(), Kind::List(List { source: Source::Generated, .. }))));
    !is_never_empty(list) && !is_mapped_zones && !matches!(list.kind(), Kind::Call(Function::Cidr, _))
}

impl<'t> Evaluator<'t> {
    /// Puts known text around each item of a deploy-time list, by joining it with that text and splitting it again.
    pub(in crate::eval) fn map_as_text(
        &self,
        body: &Value<'t>,
        list: &Value<'t>,
        site: Site<'t>,
    ) -> Result<'t, Value<'t>> {
        let mut around = vec![String::new()];
        let demand = "over a list of unknown length, the body must be known text around one use of the variable";
        let remedy = "give the list a length with `Fn::Take: [n, list]`";
        self.text_around_item(body, &mut around).map_err(|halt| halt.needed_or(site, demand, remedy))?;
        let [before, after] = around.as_slice() else {
            return Err(Fault::new(
                Code::UNKNOWN_LENGTH,
                site,
                format!("{demand}, but it uses the variable {} times", around.len() - 1),
            )
            .remedy(remedy)
            .into());
        };
        let delimiter = unused_delimiter([before.as_str(), after.as_str()]);
        self.budget.copy(site, 3 * (before.len() + after.len()))?;
        let text = |text: &str| Value::string(site, text);
        let join = |between: &str, list| Value::call(site, Function::Join, [text(between), list]);
        let split = |at: &str, whole| Value::call(site, Function::Unpack, [text(at), whole]);
        let between = format!("{after}{delimiter}{before}");
        if matches!(list.kind(), Kind::Call(Function::GetAZs, _)) {
            return Ok(split(&delimiter, join("", enclosed(before, join(&between, list.clone()), after))));
        }
        // An export may have empty items. With each item between two marks, those can be found and taken out.
        let (open, close) = (delimiter.replace('>', "["), delimiter.replace('<', "]"));
        let (empty, boundary) = (format!("{open}{close}"), format!("{close}{open}"));
        let marked = join("", enclosed(&open, join(&boundary, list.clone()), &close));
        let replacements = [(&empty, ""), (&boundary, &between), (&open, before), (&close, after)];
        Ok(split(&delimiter, replacements.into_iter().fold(marked, |whole, (old, new)| join(new, split(old, whole)))))
    }

    /// Appends the known text of `value` to `around`, starting a new string at each use of the item.
    fn text_around_item(&self, value: &Value<'t>, around: &mut Vec<String>) -> Result<'t, ()> {
        let _level = self.budget.enter(value.site)?;
        let pieces = match value.kind() {
            Kind::EachItem => {
                around.push(String::new());
                return Ok(());
            }
            Kind::Text { spare, .. } if !spare.is_empty() => {
                return Err(Unknown::new(value.site, "its `Fn::Sub` has a variable that it does not use").into());
            }
            Kind::Text { pieces, .. } => pieces.iter().map(|(_, piece)| piece.clone()).collect(),
            Kind::Call(Function::Join, arguments) => self.joined_pieces(arguments)?,
            Kind::List(_) | Kind::Object(_) | Kind::NoValue | Kind::If(..) => {
                let noun =
                    if matches!(value.kind(), Kind::If(..)) { "a `Fn::If`".into() } else { value.noun().to_string() };
                return Err(Unknown::new(value.site, format!("it has {noun}")).into());
            }
            _ => {
                let text = self.text(value)?;
                self.budget.copy(value.site, text.len())?;
                around.last_mut().into_iter().for_each(|last| last.push_str(&text));
                Vec::new()
            }
        };
        pieces.iter().try_for_each(|piece| self.text_around_item(piece, around))
    }
}

fn enclosed<'t>(before: &str, middle: Value<'t>, after: &str) -> Value<'t> {
    let site = middle.site;
    let end = |text: &str| (!text.is_empty()).then(|| Value::string(site, text));
    Value::generated(site, [end(before), Some(middle), end(after)].into_iter().flatten().collect())
}

/// A delimiter that is in none of `texts`. It starts and ends differently, so no text can run into it, and it has no
/// colon, which would cut a `{{resolve:…}}` reference.
pub(crate) fn unused_delimiter<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let runs = texts.into_iter().flat_map(|text| text.split(|character| character != '|'));
    format!("<{}>", "|".repeat(1 + runs.map(str::len).max().unwrap_or(0)))
}
