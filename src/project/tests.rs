use std::fs;
use std::path::Path;

use super::Project;
use super::files::Buffers;
use crate::tree::node::Node;

#[test]
fn a_buffer_is_read_in_place_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let include = |name| format!("{{Fn::Transform: {{Name: AWS::Include, Parameters: {{Location: ./{name}}}}}}}");
    fs::write(path("edited"), "A: saved").unwrap();
    fs::write(path("closed"), "A: saved").unwrap();
    let text = ["edited", "closed", "new"].map(|name| format!("{name}: {}\n", include(name))).concat();
    let texts = [("t.yaml", &*text), ("edited", "A: typed"), ("new", "A: typed")];
    let project = Project::new(Buffers(texts.into_iter().map(|(name, text)| (path(name), text.into())).collect()));

    let file = project.template(&path("t.yaml")).ok().unwrap();
    let values = ["edited", "closed", "new"].map(|name| file.root().get(name)?.get("A").and_then(Node::text));
    assert_eq!(values, [Some("typed"), Some("saved"), Some("typed")]);
    assert!(project.write(&path("closed"), b"").is_err());
}

#[test]
fn if_one_file_cannot_be_replaced_none_is() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("first"), folder.path().join("absent/second"));
    fs::write(&first, "old").unwrap();
    for second in [&*second, folder.path(), Path::new("/dev/null")] {
        assert!(Project::disk().replace(&[(&first, b"new"), (second, b"new")]).is_err());
        assert_eq!(fs::read_to_string(&first).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
