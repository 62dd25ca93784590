//! What a `Ref` or a `Fn::GetAtt` names.

use crate::tree::node::Text;

/// A `Ref`, or with an attribute a `Fn::GetAtt`.
#[derive(Clone)]
pub(crate) struct Name {
    pub target: Text,
    pub attribute: Option<Text>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Parameter {
        index: usize,
        is_list: bool,
    },
    Pseudo,
    /// Any other logical ID, declared or not: SAM and other macros add resources.
    Resource,
    /// A member that was named through its family.
    Member {
        family: FamilyId,
        index: u32,
    },
    /// A logical ID that was looked up, as all are in a module. SAM makes a generated one for that resource.
    Found {
        resource: Located,
        is_generated: bool,
    },
    /// A name that has the identifier of a `Fn::ForEach` in it.
    Foreign,
}

/// One template that is being expanded: the outermost, or a module for one of its instances.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FrameId(pub u32);

impl FrameId {
    pub(crate) const OUTERMOST: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FamilyId {
    pub frame: FrameId,
    /// Its position among the families of that template.
    pub index: u32,
}

/// What makes an entry, by its position in its section or in its family's plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Located {
    Written { frame: FrameId, index: u32 },
    Member { family: FamilyId, index: u32 },
}

impl Located {
    pub(crate) fn frame(self) -> FrameId {
        let (Self::Written { frame, .. } | Self::Member { family: FamilyId { frame, .. }, .. }) = self;
        frame
    }
}

impl Name {
    pub(crate) fn located(&self) -> Option<Located> {
        match self.role {
            Role::Member { family, index } => Some(Located::Member { family, index }),
            Role::Found { resource, .. } => Some(resource),
            _ => None,
        }
    }

    pub(crate) fn is_declared_list(&self) -> bool {
        match self.role {
            Role::Parameter { is_list, .. } => is_list,
            Role::Pseudo => self.target == "AWS::NotificationARNs",
            _ => false,
        }
    }

    pub(crate) fn is_resource(&self) -> bool {
        matches!(self.role, Role::Resource | Role::Member { .. } | Role::Found { .. })
    }

    /// As it is spelt in a `Fn::Sub`.
    pub(crate) fn dotted(&self) -> Text {
        match &self.attribute {
            Some(attribute) => ecow::eco_format!("{}.{attribute}", self.target),
            None => self.target.clone(),
        }
    }
}
