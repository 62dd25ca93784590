"""A LocalStack plugin that lets the macro see a template before LocalStack judges it.

LocalStack looks for `Fn::Transform` snippets by evaluating `Resources` before any transform has run, and so refuses a
`Ref` to a name that only the transform knows. CloudFormation takes those: SAM's `ServerlessRestApi` is one (see
test_emulator.py). The step is skipped for templates that use the macro. LocalStack still makes all its checks on the
macro's output.

That step is also where LocalStack runs `AWS::Include`, and only under `Resources` (see test_includes.py). In its place,
LocalStack's own routine for an include is started wherever the template has one.
"""

from localstack.runtime import hooks


def with_includes(transformer, value):
    if isinstance(value, list):
        return [with_includes(transformer, item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {key: with_includes(transformer, field) for key, field in value.items()}
    if fields.get("Fn::Transform", {}).get("Name") != "AWS::Include":
        return fields
    parameters = fields.pop("Fn::Transform")["Parameters"]
    return transformer._compute_include_transform(parameters, fields)


@hooks.on_infra_start()
def skip_snippets():
    from localstack.services.cloudformation.engine.v2.change_set_model_transform import ChangeSetModelTransform

    run_snippets = ChangeSetModelTransform._execute_local_transforms

    def run_snippets_unless_ours(self):
        templates = filter(None, [self._before_template, self._after_template])
        if "ListExtensions" not in str([template.get("Transform") for template in templates]):
            run_snippets(self)
        else:
            self._before_template = with_includes(self, self._before_template)
            self._after_template = with_includes(self, self._after_template)

    ChangeSetModelTransform._execute_local_transforms = run_snippets_unless_ours
