"""A LocalStack plugin that makes the one change to its CloudFormation that these tests need.

LocalStack looks for `Fn::Transform` snippets by evaluating `Resources` before any transform has run, and so refuses a
`Ref` to a name that only the transform knows. CloudFormation takes those: SAM's `ServerlessRestApi` is one (see
test_emulator.py). The step is skipped for templates that use the macro, none of which has a snippet. LocalStack
still makes all its checks on the macro's output.
"""

from localstack.runtime import hooks


@hooks.on_infra_start()
def skip_snippets():
    from localstack.services.cloudformation.engine.v2.change_set_model_transform import ChangeSetModelTransform

    run_snippets = ChangeSetModelTransform._execute_local_transforms

    def run_snippets_unless_ours(self):
        if "ListExtensions" not in str(self._after_template and self._after_template.get("Transform")):
            run_snippets(self)

    ChangeSetModelTransform._execute_local_transforms = run_snippets_unless_ours
