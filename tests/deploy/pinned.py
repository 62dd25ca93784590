"""A LocalStack plugin that mends two faults which the pin meets. test_emulator.py shows each with a plain template.

- CloudFormation refuses a reference to a resource whose condition is false. LocalStack does so for `Fn::GetAtt`, but
  lets a `Ref` through. Here it refuses a `Ref` too, with the same message.
- In an update or a deletion, LocalStack forgets to split a list parameter's old value, and then fails on a `Fn::Join` of it.

Both apply only to a template with a pin. The conditions are evaluated by LocalStack's own code.
"""

from localstack.runtime import hooks


def has_pin(visitor):
    conditions = visitor._change_set.update_model.node_template.conditions.conditions
    return any(condition.name.startswith("ListExtensionsPin") for condition in conditions)


@hooks.on_infra_start()
def judge_as_cloudformation_does():
    from localstack.services.cloudformation.engine.v2.change_set_model_preproc import ChangeSetModelPreproc
    from localstack.services.cloudformation.engine.v2.change_set_model_validator import ChangeSetModelValidator
    from localstack.services.cloudformation.engine.validations import ValidationError

    resolve_reference = ChangeSetModelValidator._resolve_reference
    visit_parameter = ChangeSetModelPreproc.visit_node_parameter

    def refuse_what_is_not_created(self, logical_id):
        for resource in self._change_set.update_model.node_template.resources.resources if has_pin(self) else []:
            if resource.name == logical_id and resource.condition_reference:
                if self._resolve_resource_condition_reference(resource.condition_reference).after is False:
                    raise ValidationError(
                        f"Template format error: Unresolved resource dependencies [{logical_id}]"
                        " in the Resources block of the template"
                    )
        return resolve_reference(self, logical_id)

    def split_the_old_value_too(self, node_parameter):
        delta = visit_parameter(self, node_parameter)
        is_list = str(self.visit(node_parameter.type_).before).startswith(("CommaDelimitedList", "List<"))
        if has_pin(self) and is_list and isinstance(delta.before, str):
            delta.before = [item.strip() for item in delta.before.split(",")]
        return delta

    ChangeSetModelValidator._resolve_reference = refuse_what_is_not_created
    ChangeSetModelPreproc.visit_node_parameter = split_the_old_value_too
