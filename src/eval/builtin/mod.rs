//! Our functions that take plain arguments. Each is one row of the table here, and one Rust function.
//!
//! The row gives the parser its signature. The dispatch converts each argument to its kind and charges the budget,
//! so an implementation sees only values that it can use. `Fn::Map` declares variables, so it is syntax, not a row.

mod argument;
mod empty;
mod formula;
mod list;
mod object;

use self::argument::{
    AnyValue, Arithmetic, Compared, Count, CountedItems, Delimiter, Fill, Integer, KnownList, KnownText, LiveText,
    LiveValue, Objects, OrderedList, SplicedList,
};
use super::{Evaluator, Scope};
use crate::residual::Value;
use crate::syntax::{Expr, Returns, Signature};
use crate::tree::fault::Site;
use crate::tree::halt::Result;

type Implementation = for<'c, 't> fn(&Call<'c, 't>, &[Expr<'t>]) -> Result<'t, Value<'t>>;

macro_rules! table {
    ($($name:literal, $usage:literal => $file:ident::$function:ident($($label:ident: $kind:ty),*) -> $returns:ident;)*) => {
        pub(crate) static SIGNATURES: &[Signature] = &[$(Signature {
            name: $name,
            usage: $usage,
            arguments: &[$(<$kind as Fill>::SYNTAX),*],
            returns: Returns::$returns,
        }),*];

        static IMPLEMENTATIONS: &[Implementation] = &[$(|call, mut written| {
            $(let $label = <$kind as Fill>::fill(call, &mut written, stringify!($label))?;)*
            $file::$function(call, $($label),*)
        }),*];
    };
}

// An argument's label is what messages call it: "the count of `Fn::Take` must be known during expansion".
table! {
    "Fn::Calc", "a formula, or [formula, {name: value}]" => formula::calculate(formula: Arithmetic) -> NumberOrCondition;
    "Fn::Chunk", "[size, list]" => list::chunk(size: Integer, list: CountedItems) -> List;
    "Fn::Concat", "[list, list, …]" => list::concat(lists: Vec<SplicedList>) -> List;
    "Fn::Contains", "[list, value]" => list::contains(list: KnownList, value: Compared) -> Condition;
    "Fn::DeepMerge", "[object, object, …]" => object::deep_merge(objects: Objects) -> Object;
    "Fn::Distinct", "a list" => list::distinct(list: CountedItems) -> List;
    "Fn::Entries", "an object" => object::entries(object: LiveValue) -> List;
    "Fn::FindInMap", "[mapping], or [mapping, key]" => object::mapping(name: KnownText, key: Option<KnownText>) -> Object;
    "Fn::ImportList", "the name of an export, or [name, delimiter]" => list::import(name: LiveText, delimiter: Option<Delimiter>) -> List;
    "Fn::Length", "a list" => list::length(list: KnownList) -> Number;
    "Fn::Merge", "[object, object, …]" => object::merge(objects: Objects) -> Object;
    "Fn::OmitEmpty", "one value" => empty::omit_empty(value: AnyValue) -> Optional;
    "Fn::Range", "a count, or [first, past the last]" => list::range(bound: Integer, end: Option<Integer>) -> List;
    "Fn::Take", "[count, list]" => list::take(count: Count, list: OrderedList) -> List;
}

/// Whether a key with this name is one of our functions, wherever it stands.
#[cfg(feature = "cli")]
pub(crate) fn is_ours(name: &str) -> bool {
    crate::syntax::is_our_function(SIGNATURES, name)
}

/// One call of a function.
struct Call<'c, 't> {
    evaluator: &'c Evaluator<'t>,
    name: &'static str,
    site: Site<'t>,
    scope: &'c Scope<'t>,
}

impl<'t> Call<'_, 't> {
    /// A list as the result. The items are charged before they are made, so `items` must know its length.
    fn list(&self, items: impl Iterator<Item = Value<'t>>) -> Result<'t, Value<'t>> {
        self.evaluator.budget.make(self.site, items.size_hint().0)?;
        Ok(Value::generated(self.site, items.collect()))
    }
}

impl<'t> Evaluator<'t> {
    pub(super) fn builtin(
        &self,
        site: Site<'t>,
        row: usize,
        arguments: &[Expr<'t>],
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        IMPLEMENTATIONS[row](&Call { evaluator: self, name: SIGNATURES[row].name, site, scope }, arguments)
    }
}
