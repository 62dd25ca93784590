//! Where AWS's resource types have lists. `tools/schema` writes `lists.txt`, and `build.rs` indexes it.

#[cfg(test)]
mod tests;

include!(concat!(env!("OUT_DIR"), "/lists.rs"));

/// What the schema allows in a place that is a list, or has one under it.
#[derive(Clone, Copy)]
pub(crate) struct Shape(&'static Row);

/// What a list holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Items {
    Scalars,
    Objects,
    Lists,
    /// Free JSON, or more than one of the others.
    Mixed,
}

/// The shape of a type's `Properties`, unless the type is unknown or has no list.
pub(crate) fn properties(resource_type: &str) -> Option<Shape> {
    resource(resource_type)?.properties.map(Shape::at)
}

pub(crate) fn has_type(resource_type: &str) -> bool {
    resource(resource_type).is_some()
}

pub(crate) fn is_list_attribute(resource_type: &str, attribute: &str) -> bool {
    resource(resource_type).is_some_and(|resource| resource.list_attributes.find(attribute).is_some())
}

/// Whether the schema lists the attribute as a scalar, and its name ends in `Arn`.
pub(crate) fn is_arn_attribute(resource_type: &str, attribute: &str) -> bool {
    resource(resource_type).is_some_and(|resource| resource.arn_attributes.find(attribute).is_some())
}

/// Whether a top-level property takes nothing but a scalar, and never did.
pub(crate) fn is_scalar_property(resource_type: &str, property: &str) -> bool {
    resource(resource_type).is_some_and(|resource| resource.scalar_properties.find(property).is_some())
}

impl Shape {
    fn at(index: u16) -> Self {
        Self(&SHAPES[usize::from(index)])
    }

    /// A record's property or a map's value, unless the schema lacks it, leaves it free, or has no list in it.
    pub(crate) fn field(self, name: &str) -> Option<Shape> {
        self.0.fields.find(name).or(self.0.map_value).map(Self::at)
    }

    /// A list's items, unless the schema leaves them free or has no list in them.
    pub(crate) fn item(self) -> Option<Shape> {
        self.0.item.map(Self::at)
    }

    /// What a list here holds, if one is allowed.
    pub(crate) fn items(self) -> Option<Items> {
        self.0.items
    }

    /// Whether nothing but a list is allowed here, or ever was.
    pub(crate) fn is_only_list(self) -> bool {
        self.0.only_list
    }
}

struct Resource {
    properties: Option<u16>,
    list_attributes: Edges,
    arn_attributes: Edges,
    scalar_properties: Edges,
}

fn resource(resource_type: &str) -> Option<&'static Resource> {
    TYPES.find(resource_type).map(|index| &RESOURCES[usize::from(index)])
}

struct Row {
    items: Option<Items>,
    only_list: bool,
    item: Option<u16>,
    map_value: Option<u16>,
    fields: Edges,
}

/// The start and length of a name in `NAMES`, and the index that it leads to.
struct Edge(u32, u8, u16);

/// The start and length of a run of `EDGES`, which is sorted by length first, so that few names are ever read.
#[derive(Clone, Copy)]
struct Edges(u16, u16);

impl Edges {
    fn find(self, name: &str) -> Option<u16> {
        let edges = &EDGES[usize::from(self.0)..][..usize::from(self.1)];
        let found = edges.binary_search_by(|&Edge(start, length, _)| {
            usize::from(length)
                .cmp(&name.len())
                .then_with(|| NAMES[start as usize..][..name.len()].cmp(name.as_bytes()))
        });
        found.ok().map(|index| edges[index].2)
    }
}
