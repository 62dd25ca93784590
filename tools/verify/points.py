"""What only AWS can show. Each template leans on its own point, and on as little else as it can."""

import json
from dataclasses import dataclass, field

import trials
from trials import Deploys, ExpandsTo, NotesOutput, Trial

# A resource that costs nothing, and that exists nowhere but in its stack.
HANDLE = "AWS::CloudFormation::WaitConditionHandle"
ONE_RESOURCE = f"Resources: {{Handle: {{Type: {HANDLE}}}}}"
FAMILY = "Resources: {Item: {Map: {x: [a, b]}, Type: HANDLE}}"
NAMES = "Parameters: {Names: {Type: CommaDelimitedList, Default: a}}"
FAMILY_OVER_NAMES = "Resources: {Item: {Map: {x: !Ref Names}, Type: HANDLE}}"
MEMBERS = {"Resources/": ["ItemA", "ItemB"]}
MODULE = json.dumps(
    {
        "Parameters": {"Name": {"Type": "String"}},
        "Resources": {"Handle": {"Type": HANDLE}},
        "Outputs": {"Name": {"Value": {"Ref": "Name"}}},
    }
)
INSTANCE = 'Resources: {One: {Type: "Module::Part", Properties: {Name: a}}}'
BUNDLE = "Deploy the output of `cfn-lists bundle`, which reads the file itself"
OUT = "Outputs/Out/Value"


@dataclass(frozen=True)
class Point:
    title: str
    # What to write if it fails. Empty where any answer will do.
    advice: str
    trial: Trial
    # The template, but for `Transform`.
    lines: list[str]
    settings: dict[str, str] = field(default_factory=dict)
    later_transforms: tuple[str, ...] = ()

    def template(self, macro_name: str) -> str:
        ours = {"Name": macro_name, "Parameters": self.settings} if self.settings else macro_name
        body = "\n".join(self.lines).replace("HANDLE", HANDLE)
        return f"Transform: {json.dumps([ours, *self.later_transforms])}\n{body}\n"


def output(value: str) -> str:
    return f"Outputs: {{Out: {{Value: {value}}}}}"


def include(beside: str = "") -> str:
    return f'{{"Fn::Transform": {{Name: "AWS::Include", Parameters: {{Location: "FILE"}}}}{beside}}}'


def dropping_no_value(function: str, call: str) -> Point:
    return Point(
        f"`AWS::LanguageExtensions` on `AWS::NoValue` in a `{function}`",
        "",
        NotesOutput(),
        [ONE_RESOURCE, output(f'{{"{function}": [{call}, [a, !Ref "AWS::NoValue", b]]}}')],
        later_transforms=("AWS::LanguageExtensions",),
    )


# If this one fails, so would the others, for no reason of their own.
MACRO_RUNS = Point(
    "The macro runs, and `Map` reaches it",
    "Deploy the macro in this account and region, and allow yourself `lambda:InvokeFunction` on its function",
    ExpandsTo(MEMBERS),
    [FAMILY],
)

POINTS = [
    MACRO_RUNS,
    Point(
        "A `Ref` to a variable",
        'Write `!Sub "${x}"`',
        ExpandsTo({"Outputs/OutA/Value": "a"}),
        [ONE_RESOURCE, "Outputs: {Out: {Map: {x: [a]}, Value: !Ref x}}"],
    ),
    Point(
        "A variable's field in a `Fn::Sub`",
        "Write `!GetAtt x.Name`, in a `Fn::Join`",
        ExpandsTo({"Outputs/OutA/Value": "my-queue"}),
        [ONE_RESOURCE, 'Outputs: {Out: {Map: {x: {a: {Name: queue}}}, Value: !Sub "my-${x.Name}"}}'],
    ),
    Point(
        "A `Locals` section",
        "Write each value where it is used",
        ExpandsTo(MEMBERS),
        ["Locals: {Names: [a, b]}", FAMILY_OVER_NAMES],
    ),
    Point(
        "A function that AWS does not have",
        "Deploy the output of `cfn-lists expand`",
        ExpandsTo({OUT: "a,b"}),
        [ONE_RESOURCE, output('{"Fn::Concat": [[a], [b]]}')],
    ),
    Point(
        "A family named `Fn::Map::Item`",
        "Name it `Item`",
        ExpandsTo(MEMBERS),
        ['Resources: {"Fn::Map::Item": {Map: {x: [a, b]}, Type: HANDLE}}'],
    ),
    Point(
        "A family of conditions",
        "Write each condition out",
        ExpandsTo({"Conditions/": ["InA", "InB"]}),
        ['Conditions: {In: {Map: {x: [a, b]}, "Fn::Equals": [!Ref "AWS::Region", a]}}', ONE_RESOURCE],
    ),
    Point(
        "`*` in a name",
        "Write `Fn::Map: [!Ref item, {item: !Ref Item}]`",
        ExpandsTo({OUT: {"Fn::Join": [",", [{"Ref": "ItemA"}, {"Ref": "ItemB"}]]}}),
        [FAMILY, output('!Join [",", !Ref "Item.*"]')],
    ),
    Point(
        "`$x` in a name",
        'Write `Ref: !Sub "Item.${x}"`',
        ExpandsTo({"Outputs/OutB/Value": {"Ref": "ItemB"}}),
        [FAMILY, 'Outputs: {Out: {Map: {x: [b]}, Value: !Ref "Item.$x"}}'],
    ),
    Point(
        "A function as `Type`",
        "Write a family for each type",
        ExpandsTo({"Resources/ItemA/Type": HANDLE}),
        ["Resources: {Item: {Map: {x: {a: HANDLE}}, Type: !Ref x}}"],
    ),
    Point(
        "A function as `DependsOn`",
        "Write the name as text: `DependsOn: Item.${x}`",
        ExpandsTo({"Resources/NextA/DependsOn": "ItemA"}),
        [
            "Resources:",
            "  Item: {Map: {x: [a]}, Type: HANDLE}",
            '  Next: {Map: {x: [a]}, Type: HANDLE, DependsOn: !Sub "Item.${x}"}',
        ],
    ),
    Point(
        "A function as `Condition`",
        "Write the name as text: `Condition: Is${x::Id}`",
        ExpandsTo({"Resources/ItemA/Condition": "IsA"}),
        [
            'Conditions: {IsA: !Not [!Equals [!Ref "AWS::Region", a]]}',
            "Resources: {Item: {Map: {x: {a: IsA}}, Type: HANDLE, Condition: !Ref x}}",
        ],
    ),
    Point(
        "A function as `DeletionPolicy`",
        "Write a family for each policy",
        ExpandsTo({"Resources/ItemDelete/DeletionPolicy": "Delete"}),
        ["Resources: {Item: {Map: {x: [Delete]}, Type: HANDLE, DeletionPolicy: !Ref x}}"],
    ),
    Point(
        "A list as an output's `Value`",
        'Write `!Join [",", …]` around it',
        ExpandsTo({OUT: "a,b"}),
        [ONE_RESOURCE, output("[a, b]")],
    ),
    Point(
        "A condition in place, in `Fn::If`",
        "Declare it in `Conditions`",
        ExpandsTo({OUT: "same"}),
        [ONE_RESOURCE, output("!If [!Equals [a, a], same, different]")],
    ),
    Point(
        "A `Number` parameter as a count",
        "Declare it as a `String`",
        ExpandsTo({"Resources/": ["Item0", "Item1"]}),
        [
            "Parameters: {Count: {Type: Number, Default: 2}}",
            'Resources: {Item: {Map: {x: {"Fn::Range": !Ref Count}}, Type: HANDLE}}',
        ],
    ),
    Point(
        "A `Number` parameter keeps its spelling",
        "Declare it as a `String`",
        ExpandsTo({"Outputs/": ["Out110"]}),
        [
            'Parameters: {Version: {Type: Number, Default: "1.10"}}',
            ONE_RESOURCE,
            'Outputs: {Out: {Map: {x: [!Join ["", !Split [".", !Ref Version]]]}, Value: a}}',
        ],
    ),
    Point(
        "A `NoEcho` value survives the macro, masked there or not",
        "Pass secrets as dynamic references",
        Deploys({"Out": "intact"}),
        [
            "Parameters: {Secret: {Type: String, NoEcho: true, Default: not-a-secret}}",
            "Conditions: {IsIntact: !Equals [!Ref Secret, not-a-secret]}",
            FAMILY,
            output("!If [IsIntact, intact, changed]"),
        ],
    ),
    Point(
        "`ReadSsm`: the macro is sent an SSM parameter's value",
        "Leave `ReadSsm` out, and pass the list as a `CommaDelimitedList`",
        ExpandsTo({"Resources/": ["ItemEuWest1"]}),
        [
            # One of AWS's public parameters, which holds "eu-west-1".
            "Parameters:",
            "  FromSsm:",
            "    Type: AWS::SSM::Parameter::Value<String>",
            "    Default: /aws/service/global-infrastructure/regions/eu-west-1",
            'Resources: {Item: {Map: {x: !Split [",", !Ref FromSsm]}, Type: HANDLE}}',
        ],
        {"ReadSsm": "true"},
    ),
    Point(
        "The pin lets `aws cloudformation deploy` through, with values that are not the `Default`",
        "Give the transform `Pin: false`, and submit the original template with every update",
        trials.pin_lets_deploy_through,
        [NAMES, FAMILY_OVER_NAMES],
    ),
    Point(
        "The pin lets an expansion through, with values that are not the `Default`",
        "Expand with `--no-pin`, and give both steps the same parameters",
        trials.pin_lets_expansion_through,
        [NAMES, FAMILY_OVER_NAMES],
    ),
    Point(
        "The pin stops the creation of an expansion with another value",
        "Do not rely on the pin: give both steps the same parameters",
        trials.pin_stops_creation,
        [NAMES, FAMILY_OVER_NAMES],
    ),
    Point(
        "The pin stops an update with the previous template",
        "Do not rely on the pin: submit the original template with every update",
        trials.pin_stops_update,
        [NAMES, FAMILY_OVER_NAMES],
    ),
    Point(
        "`AWS::Include` inside `Locals`",
        BUNDLE,
        ExpandsTo(MEMBERS, included="Names: [a, b]"),
        [f"Locals: {include()}", FAMILY_OVER_NAMES],
    ),
    Point(
        "A `Modules` section, and `Type: Module::Name`",
        "Deploy the output of `cfn-lists expand`",
        ExpandsTo({"Resources/": ["OneHandle"], OUT: "a"}),
        [f"Modules: {{Part: {MODULE}}}", INSTANCE, output("!GetAtt One.Name")],
    ),
    Point(
        "`LogicalIds` and `Overrides` on an instance of a module",
        "Deploy the output of `cfn-lists expand`",
        ExpandsTo({"Resources/OldHandle/DeletionPolicy": "Delete"}),
        [
            f"Modules: {{Part: {{{ONE_RESOURCE}}}}}",
            "Resources:",
            '  One: {Type: "Module::Part", LogicalIds: "Old*", Overrides: {Handle: {DeletionPolicy: Delete}}}',
        ],
    ),
    Point(
        "`AWS::Include` inside `Modules`",
        BUNDLE,
        ExpandsTo({"Resources/": ["OneHandle"]}, included=ONE_RESOURCE),
        [f"Modules: {{Part: {include()}}}", 'Resources: {One: {Type: "Module::Part"}}'],
    ),
    Point(
        "A module's file may hold `Parameters`",
        BUNDLE,
        ExpandsTo({OUT: "a"}, included=MODULE),
        [f"Modules: {{Part: {include()}}}", INSTANCE, output("!GetAtt One.Name")],
    ),
    Point(
        "A module's file may hold `Transform`",
        "Leave `Transform` out of the module's file: it is ignored there",
        ExpandsTo({"Resources/": ["OneHandle"]}, included=f"Transform: AWS::LanguageExtensions\n{ONE_RESOURCE}"),
        [f"Modules: {{Part: {include()}}}", 'Resources: {One: {Type: "Module::Part"}}'],
    ),
    Point(
        "Who wins where an included key is also written beside it",
        "",
        NotesOutput(included="Value: the file"),
        [ONE_RESOURCE, f"Outputs: {{Out: {include(', Value: the template')}}}"],
    ),
    dropping_no_value("Fn::Join", '"-"'),
    dropping_no_value("Fn::Select", "1"),
    Point(
        "What `Fn::Sub` makes of a `${!` that is never closed",
        "",
        trials.notes_deployed_output,
        [ONE_RESOURCE, output('!Sub "${AWS::Region}${!open"')],
    ),
    Point(
        "The macro's longest message arrives whole",
        "Run `cfn-lists check` to see every error",
        trials.shows_whole_message,
        [ONE_RESOURCE, "Outputs: " + json.dumps({f"Out{index}": {"Value": {"Fn::Take": 1}} for index in range(80)})],
    ),
]
