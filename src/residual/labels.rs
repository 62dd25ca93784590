//! What a value carries besides its content.

use std::rc::Rc;

use super::FrameId;
use super::{Kind, Value};
use crate::tree::fault::Site;
use crate::tree::lineage::Lineage;
use crate::tree::node::Node;
use crate::tree::node::Text;

#[derive(Clone, Default)]
pub(crate) struct Labels<'t> {
    /// The name of the object's entry that the value was, which is its key.
    entry_name: Option<Node>,
    /// The parameter of a module that the value is the argument of. In that instance, its name is the value's key.
    parameter: Option<(FrameId, Text)>,
    /// The name that the value was substituted for. It is set only while origins are recorded.
    substituted_for: Option<Site<'t>>,
    /// The value is an `AWS::NoValue` that stands for an empty one. In a merge it leaves the earlier value.
    is_omitted: bool,
    /// The value is the name that the output has for a condition or a resource, so no module looks it up again.
    is_name_in_output: bool,
    /// The inputs that its text was made from; for a list, its length; for an object, its keys. Set only while tracing.
    made_from: Lineage,
}

impl<'t> Value<'t> {
    fn labels(&self) -> Option<(&Labels<'t>, &Self)> {
        match &self.inner.as_ref()?.0 {
            Kind::Labelled(labels, bare) => Some((labels, bare)),
            _ => None,
        }
    }

    #[cold]
    fn relabelled(&self, change: impl FnOnce(&mut Labels<'t>)) -> Self {
        let (mut labels, bare) =
            self.labels().map_or((Labels::default(), self), |(labels, bare)| (labels.clone(), bare));
        change(&mut labels);
        if labels.entry_name.is_none()
            && labels.parameter.is_none()
            && labels.substituted_for.is_none()
            && !labels.is_omitted
            && !labels.is_name_in_output
            && labels.made_from.is_empty()
        {
            return bare.clone();
        }
        Self {
            site: self.site,
            inner: Some(Rc::new((Kind::Labelled(Box::new(labels), bare.clone()), self.authorship()))),
        }
    }

    pub(crate) fn with_key(&self, key: Node) -> Self {
        self.relabelled(|labels| labels.entry_name = Some(key))
    }

    pub(crate) fn entry_name(&self) -> Option<&Node> {
        self.labels()?.0.entry_name.as_ref()
    }

    #[inline]
    pub(crate) fn without_key(self) -> Self {
        if self.entry_name().is_some() { self.relabelled(|labels| labels.entry_name = None) } else { self }
    }

    pub(crate) fn as_argument_of(&self, frame: FrameId, parameter: &Text) -> Self {
        self.relabelled(|labels| (labels.entry_name, labels.parameter) = (None, Some((frame, parameter.clone()))))
    }

    pub(crate) fn argument_of(&self) -> Option<&(FrameId, Text)> {
        self.labels()?.0.parameter.as_ref()
    }

    pub(crate) fn in_place_of(&self, name: Site<'t>) -> Self {
        self.relabelled(|labels| labels.substituted_for = Some(name))
    }

    pub(crate) fn substituted_for(&self) -> Option<Site<'t>> {
        self.labels()?.0.substituted_for
    }

    pub(crate) fn also_made_from(&self, inputs: &Lineage) -> Self {
        if inputs.is_empty() { self.clone() } else { self.relabelled(|labels| labels.made_from.add_all(inputs)) }
    }

    pub(crate) fn made_from(&self) -> Option<&Lineage> {
        Some(&self.labels()?.0.made_from).filter(|inputs| !inputs.is_empty())
    }

    pub(crate) fn as_name_in_output(&self) -> Self {
        self.relabelled(|labels| labels.is_name_in_output = true)
    }

    pub(crate) fn is_name_in_output(&self) -> bool {
        self.labels().is_some_and(|(labels, _)| labels.is_name_in_output)
    }

    pub(crate) fn omitted(site: Site<'t>) -> Self {
        Self::made(site, Kind::NoValue).relabelled(|labels| labels.is_omitted = true)
    }

    pub(crate) fn is_omitted(&self) -> bool {
        self.labels().is_some_and(|(labels, _)| labels.is_omitted)
    }
}
