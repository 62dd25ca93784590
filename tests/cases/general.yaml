Case:
  name: substitution leaves alone what is not a variable
  rules: [G4, M2]
  expect:
    Resources/R/Properties/Items:
      - Plain: ${z} %s $x
        Mixed: stack-a-<Topic.TopicName>-${x}-${HOME}
        Own: own
        OwnUsesOurs: a!
Resources:
  Topic: {Type: AWS::SNS::Topic}
  R:
    Type: Custom::Probe
    Properties:
      Items:
        Fn::Map:
          - Plain: ${z} %s $x
            Mixed: !Sub "${AWS::StackName}-${x}-${Topic.TopicName}-${!x}-${!HOME}"
            Own: !Sub ["${x}", {x: own}]
            OwnUsesOurs: !Sub ["${x}!", {x: !Ref x}]
          - x: [a]
---
Case:
  name: an item is text even when it looks like a variable
  rules: [G4, M2]
  parameters: {Names: "${AWS::AccountId},${x},$"}
  expect:
    Resources/R/Properties/Open: ["stack:${AWS::AccountId}{Topic}", "stack:${x}{Topic}", "stack:${Topic}"]
    Resources/R/Properties/Closed: ["(${AWS::AccountId}${y})", "(${x}${y})", "($${y})"]
Parameters: {Names: {Type: CommaDelimitedList}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  R:
    Type: Custom::Probe
    Properties:
      Open: {"Fn::Map": [!Sub "${AWS::StackName}:${x}{Topic}", {x: !Ref Names}]}
      Closed: {"Fn::Map": [!Sub "(${x}${!y})", {x: !Ref Names}]}
---
Case:
  name: other parameters stay live
  rules: [G6]
  parameters: {Stage: dev}
  expect: {Resources/R/Properties/Items: [{Name: dev-a, Stage: dev}]}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/R/Properties/Items: [{Name: prod-a, Stage: prod}]}}]
Parameters: {Stage: {Type: String}}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Items: {"Fn::Map": [{Name: !Sub "${Stage}-${x}", Stage: !Ref Stage}, {x: [a]}]}
---
Case:
  name: what belongs to other transforms passes through
  rules: [G1, G2, G3, R2]
  unchanged: true
Transform: [AWS::LanguageExtensions, AWS::Serverless-2016-10-31]
Metadata: {Note: {"Fn::Map": not ours}}
Globals: {Function: {Timeout: 3}}
Resources:
  Fn::ForEach::Queues:
    - Name
    - [A, B]
    - Queue${Name}: {Type: AWS::SQS::Queue}
      Policy${Name}:
        Type: AWS::SQS::QueuePolicy
        Properties: {Queues: [{Ref: !Sub "Queue${Name}"}]}
  Place: {Type: AWS::Location::Map, Properties: {Map: {x: [a]}, Count: {"Fn::Length": [a, b]}}}
---
Case: {name: numbers keep their text, rules: [G1], unchanged: true}
Resources:
  R: {Type: Custom::Probe, Properties: {Version: 1.10, Whole: 5.0, Big: 123456789012345678901234567890, Mode: 000644}}
---
Case:
  name: a named condition in a body stays live
  rules: [G6]
  parameters: {Stage: dev}
  expect: {Resources/R/Properties/Items: [{Name: none}]}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/R/Properties/Items: [{Name: a}]}}]
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  R: {Type: Custom::Probe, Properties: {Items: {"Fn::Map": [{Name: !If [IsProd, !Ref x, none]}, {x: [a]}]}}}
---
Case:
  name: a Sub's own variable does not capture an item
  rules: [G4, M2]
  expect: {Resources/R/Properties/Items: [<Topic> own]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  R:
    Type: Custom::Probe
    Properties:
      Items: {"Fn::Map": [!Sub ["${x} ${Topic}", {Topic: own}], {x: [!Ref Topic]}]}
---
Case: {name: called on a snippet, rules: [G3], fails: [Transform]}
Resources:
  R: {Type: Custom::Probe, Properties: {"Fn::Transform": {Name: ListExtensions}, Items: [a]}}
---
Case: {name: what is valid today is not touched, rules: [G1, S3, S4, S5], unchanged: true}
Parameters: {Names: {Type: CommaDelimitedList, Default: "a,b"}}
Conditions: {C: !Equals [a, a]}
Resources:
  Build:
    Type: AWS::CodeBuild::Project
    Metadata: {Rows: [!If [C, [a], [b]]]}
    Properties:
      Name: !Join [",", !If [C, [a], [b]]]
      Description: !Join [",", !Select [1, [!Ref Names, !If [C, [a], [b]]]]]
      Source: {BuildSpec: {"Fn::ToJsonString": {rows: [!If [C, [a], [b]]]}}}
      VpcConfig: {Subnets: !If [C, [a, b], !Ref Names], SecurityGroupIds: [!If [C, a, !Ref "AWS::NoValue"]]}
      Triggers:
        FilterGroups:
          - !If [C, [{Type: EVENT, Pattern: PUSH}], !Ref "AWS::NoValue"]
  Machine:
    Type: AWS::StepFunctions::StateMachine
    Properties: {Definition: {Rows: [[a, b], !If [C, [c, d], [e, f]]], Cells: [!If [C, [a], []], !Ref Names]}}
  Flow: {Type: AWS::Serverless::StateMachine, Properties: {Definition: {Cells: [!If [C, [a], []], !Ref Names]}}}
  New: {Type: AWS::Future::Grid, Properties: {Rows: [!If [C, [a], [b]]]}}
  Mine: {Type: Custom::Grid, Properties: {Rows: [!If [C, [a], [b]], !Ref Names]}}
---
Case: {name: every section keeps its place and its spelling, rules: [G1, G6], unchanged: true, region: none, fixed: []}
Outputs:
  Zone: {Export: {Name: !Sub "${AWS::StackName}-zone"}, Value: !Select [0, !Split [",", !ImportValue zones]]}
  Name: {Description: !Sub "of ${Stage}", Value: !Join [",", !Ref Names], Condition: IsProd}
Resources:
  Zebra:
    Properties:
      Text: {Fn::GetAtt: Apple.Arn}
      List: {Fn::GetAtt: [Apple, Endpoint.Address]}
      Constant: !Sub no variable
      Foldable: !Join ["-", [a, !Select [0, [b]], !Ref AWS::Region]]
      Found: !FindInMap [Sizes, !Ref Stage, Small, {DefaultValue: 1}]
      Missing: !FindInMap [Sizes, test, Small]
      Nothing: [null, {}, [], "", !Ref AWS::NoValue]
      Gone: !Ref AWS::NoValue
      Script: !Base64 {Fn::Sub: "echo $x $HOME ${!PATH} ${ spaced } $${Stage} ${"}
    DependsOn: []
    DeletionPolicy: !If [IsProd, Retain, Delete]
    Type: Custom::Probe
  Apple: {Type: AWS::SNS::Topic, Condition: IsProd, Properties: {}}
  Pear: {Type: AWS::SNS::Topic, DependsOn: [Zebra, Apple]}
  Plum: {Type: AWS::SNS::Topic, DependsOn: Apple, Properties: null}
Conditions: {IsProd: !And [!Equals [!Ref Stage, prod], !Not [!Equals [a, b]]]}
Mappings: {Sizes: {prod: {Small: 1}}}
Parameters: {Stage: {Type: String}, Names: {Type: CommaDelimitedList}}
Description: Last
AWSTemplateFormatVersion: 2010-09-09
---
Case: {name: sections that were written empty stay, rules: [G1, F6], unchanged: true}
Parameters: {}
Conditions: {}
Outputs: {}
---
Case: {name: our words are ordinary names elsewhere, rules: [G1, G2], unchanged: true}
Parameters: {Key: {Type: String}, Locals: {Type: String}}
Conditions: {Map: !Equals [!Ref Key, !Ref Locals]}
Resources:
  Map:
    Type: Custom::Probe
    Condition: Map
    Metadata: {Map: {x: [a]}, SamResourceId: Other}
    Properties:
      Map: {x: [a]}
      MapOptions: {Key: k}
      Delimiter: ";"
      Locals: {A: 1}
      Source: {Ref: main, Repository: r}
      Rule: {Condition: {StringEquals: {"aws:PrincipalTag/${x}": "${aws:username}"}}}
      Test: !Equals [a, b]
Outputs: {Map: {Value: !Ref Map}}
---
Case: {name: names that SAM will declare are left for it, rules: [G1, R2], unchanged: true}
Transform: AWS::Serverless-2016-10-31
Resources:
  Worker: {Type: AWS::Serverless::Function, DependsOn: ServerlessRestApi, Properties: {AutoPublishAlias: live}}
Outputs:
  Alias: {Value: !Ref Worker.Alias}
  Role: {Value: !GetAtt WorkerRole.Arn}
  Url: {Value: !Sub "https://${ServerlessRestApi}/${ServerlessRestApi.Stage}"}
---
Case: {name: includes are left for CloudFormation, rules: [G1, G2, G3], unchanged: true}
Conditions:
  Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://bucket/conditions.yaml"}}
Resources:
  Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://bucket/resources.yaml"}}
  Queue:
    Type: AWS::SQS::Queue
    Condition: Included
    Properties:
      Fn::Transform: {Name: AnotherMacro}
      QueueName: !If [Included, a, b]
  Topic:
    Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://bucket/topic.yaml"}}
Outputs:
  Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://bucket/outputs.yaml"}}
---
Case: {name: loops of AWS in every section are left alone, rules: [G1, G2], unchanged: true}
Transform: AWS::LanguageExtensions
Parameters: {Names: {Type: CommaDelimitedList}}
Conditions:
  Fn::ForEach::Is: [Name, !Ref Names, {"Is${Name}": !Equals [!Ref Name, a]}]
Resources:
  Fn::ForEach::Queues:
    - Name
    - !Ref Names
    - Queue&{Name}: {Type: AWS::SQS::Queue, Condition: !Sub "Is${Name}", DependsOn: !Sub "Topic${Name}"}
  Table:
    Type: Custom::Probe
    Properties:
      Fn::ForEach::Fields: [Name, [a, b], {"${Name}": !GetAtt [!Sub "Queue${Name}", !Ref Name]}]
Outputs:
  Fn::ForEach::Urls: [Name, !Ref Names, {"Url${Name}": {Value: {Ref: !Sub "Queue${Name}"}}}]
---
Case:
  name: numbers keep their text through a map
  rules: [G1, M2]
  shows: ['"Items":[1.10,5.0,123456789012345678901234567890]', '"Texts":["v1.10","v5.0"]', '"Kept":[2.50]']
Probe:
  Items: {Fn::Map: [!Ref x, {x: [1.10, 5.0, 123456789012345678901234567890]}]}
  Texts: {Fn::Map: [!Sub "v${x}", {x: [1.10, 5.0]}]}
  Kept: {Fn::Map: [2.50, {x: [a]}]}
---
Case:
  name: members stand where their family stood
  rules: [G1, G5]
  shows: ['{"Zebra":{"Type":"A::B::C"},"QueueB":{"Properties":{"Z":"b","A":1},"Type":"A::B::C"},"QueueA":{', '},"Apple":{']
Resources:
  Zebra: {Type: A::B::C}
  Queue: {Properties: {Z: !Ref x, A: 1}, Map: {x: [b, a]}, Type: A::B::C}
  Apple: {Type: A::B::C}
---
Case:
  name: only five sections are expanded
  rules: [G2]
  output:
    Metadata: {Range: {Fn::Range: 2}, Local: {Ref: Size}}
    Mappings: {M: {Map: {x: [a]}}}
    Rules/R/Assertions: [{Assert: {Fn::Contains: [[a, b], {Ref: Stage}]}}]
    Hooks: {H: {Fn::Range: 2}}
    Globals/Function/MemorySize: 256
    Conditions/C: {Fn::Equals: [256, {Ref: Stage}]}
    Outputs/O/Value: 256
    Locals: absent
  written: {Size: 256}
Metadata: {Range: {Fn::Range: 2}, Local: !Ref Size}
Parameters: {Stage: {Type: String}}
Mappings: {M: {Map: {x: [a]}}}
Rules: {R: {Assertions: [{Assert: {Fn::Contains: [[a, b], !Ref Stage]}}]}}
Hooks: {H: {Fn::Range: 2}}
Locals: {Size: 256}
Globals: {Function: {MemorySize: !Ref Size}}
Conditions: {C: !Equals [!Ref Size, !Ref Stage]}
Outputs: {O: {Value: !Ref Size}}
Probe: {Size: !Ref Size}
---
Case:
  name: our syntax is expanded inside what is not ours
  rules: [G2]
  written:
    Json: {Fn::ToJsonString: {ports: [0, 1], name: web}}
    Unknown: {Fn::Shout: [web, {loud: [0, 1]}]}
    Included: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://bucket/web.yaml"}}}
    Encoded: [{Fn::Base64: a}]
Locals: {Name: web}
Probe:
  Json: {Fn::ToJsonString: {ports: {Fn::Range: 2}, name: !Ref Name}}
  Unknown: {Fn::Shout: [!Ref Name, {loud: {Fn::Range: 2}}]}
  Included: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: !Sub "s3://bucket/${Name}.yaml"}}}
  Encoded: {Fn::Map: [{Fn::Base64: !Ref x}, {x: [a]}]}
---
Case:
  name: our syntax is expanded inside a loop of AWS
  rules: [G2]
  output:
    Resources/Fn::ForEach::Topics:
      - Name
      - [a, b]
      - Topic${Name}:
          Type: Custom::Probe
          Properties:
            Texts: [{Fn::Sub: "${Name}-p"}, {Fn::Sub: "${Name}-q"}]
            Items: [{Id: {Ref: Name}}]
            Queues: [{Ref: QueueA}, {Ref: QueueB}]
Transform: [ListExtensions, AWS::LanguageExtensions]
Locals: {Names: [a, b]}
Resources:
  Queue: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
  Fn::ForEach::Topics:
    - Name
    - !Ref Names
    - Topic${Name}:
        Type: Custom::Probe
        Properties:
          Texts: {Fn::Map: [!Sub "${Name}-${x}", {x: [p, q]}]}
          Items: {Fn::Map: [{Id: !Ref x}, {x: [!Ref Name]}]}
          Queues: !Ref Queue.*
---
Case: {name: the identifier of a loop of AWS is not known, rules: [G2, K2], errors: {Items: [Identifier]}}
Resources:
  Fn::ForEach::Topics:
    - Identifier
    - ["a-b"]
    - Topic&{Identifier}:
        Type: Custom::Probe
        Properties: {Items: {Fn::Map: [!Ref x, {x: !Split ["-", !Ref Identifier]}]}}
---
Case:
  name: a variable reaches into a loop of AWS
  rules: [G2, M11]
  output:
    Resources/TableA/Properties: {"Fn::ForEach::Fields": [Name, [p, q], {"a${Name}": {Fn::Sub: "a/${Name}"}}]}
Resources:
  Table:
    Map: {x: [a]}
    Type: Custom::Probe
    Properties:
      Fn::ForEach::Fields: [Name, [p, q], {"${x}${Name}": !Sub "${x}/${Name}"}]
---
Case: {name: the macro alone leaves no Transform, rules: [G3], output: {Transform: absent}}
Transform: ListExtensions
---
Case: {name: the macro as an object leaves no Transform, rules: [G3], output: {Transform: absent}}
Transform: {Name: ListExtensions, Parameters: {Delimiter: ";"}}
---
Case: {name: the macro alone in a list leaves no Transform, rules: [G3], output: {Transform: absent}}
Transform: [ListExtensions]
---
Case:
  name: other transforms stay in order
  rules: [G3]
  output: {Transform: [Earlier, {Name: Later, Parameters: {Pin: 1}}, AWS::Serverless-2016-10-31]}
Transform: [Earlier, {Name: ListExtensions}, {Name: Later, Parameters: {Pin: 1}}, AWS::Serverless-2016-10-31]
---
Case:
  name: the macro under another name
  rules: [G3, X2]
  macro_name: Lists
  output: {Transform: [ListExtensions, Other]}
  expect: {Outputs/Out/Value: a;b}
Transform: [{Name: Lists, Parameters: {Delimiter: ";"}}, ListExtensions, Other]
Outputs: {Out: {Value: [a, b]}}
---
Case: {name: a template with no Resources is a snippet, rules: [G3], fails: [Transform], no_probe: true}
Items: {Fn::Range: 2}
---
Case: {name: the macro called among the resources, rules: [G3], fails: [Resources, Transform]}
Resources:
  Fn::Transform: {Name: ListExtensions}
  Topic: {Type: AWS::SNS::Topic}
---
Case: {name: the macro called in a section that is not expanded, rules: [G3], fails: [Mappings, Transform]}
Mappings: {M: {Fn::Transform: {Name: ListExtensions}}}
---
Case: {name: the macro called under its other name, rules: [G3], macro_name: Lists, refused: {Alone: [Transform], Listed: [Transform]}}
Probe:
  Alone: {Fn::Transform: {Name: Lists}}
  Listed: {Fn::Transform: [{Name: Other}, {Name: Lists}]}
---
Case:
  name: a plain string in a family is refused
  rules: [P4]
  errors: {Resources.Queue.Properties.QueueName: ["${x}"]}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue, Properties: {QueueName: "jobs-${x}"}}
---
Case:
  name: a substituted value is not expanded again
  rules: [G4, M11, H1]
  probe:
    Text: ["${y}/b"]
    Keys: [{"${y}": 1}]
    Computed: [{"${y}-b": 1}]
    Local: [{"${y}": "${y}"}]
Locals: {Record: {"${y}": "${y}"}, Texts: ["${y}"], Records: [{"${y}": 1}]}
Probe:
  Text: {Fn::Map: [{Fn::Map: [!Sub "${x}/${y}", {y: [b]}]}, {x: !Ref Texts}]}
  Keys: {Fn::Map: [{Fn::Map: [!Ref x, {y: [b]}]}, {x: !Ref Records}]}
  Computed: {Fn::Map: [{Fn::Map: [{"${x}-${y}": 1}, {y: [b]}]}, {x: !Ref Texts}]}
  Local: {Fn::Map: [!Ref Record, {y: [b]}]}
---
Case:
  name: a local does not see the variables where it is used
  rules: [G4, H1]
  written: {Items: [{Ref: Generated}]}
Locals: {Elsewhere: !Ref Generated}
Probe:
  Items: {Fn::Map: [!Ref Elsewhere, {Generated: [a]}]}
---
Case:
  name: only what shapes the template is fixed
  rules: [G6]
  fixed: [Count, Filter, Names, Prefix]
  expect: {Resources/QueuePA/Properties: {Name: dev-a, Size: small, Slots: [0], Zone: z1}}
  redeploy:
    - parameters: {Stage: prod, Zones: "z3"}
      expect: {Resources/QueuePA/Properties: {Name: prod-a, Size: large, Slots: [0], Zone: z3}}
Parameters:
  Stage: {Type: String, Default: dev}
  Names: {Type: CommaDelimitedList, Default: "a,b"}
  Zones: {Type: CommaDelimitedList, Default: "z1,z2"}
  Prefix: {Type: String, Default: p}
  Filter: {Type: String, Default: a}
  Count: {Type: Number, Default: 1}
Mappings: {Sizes: {dev: {a: small}, prod: {a: large}}}
Resources:
  Queue:
    Map: {x: !Ref Names}
    MapOptions: {Key: !Sub "${Prefix}-${x}", Where: !Equals [!Ref x, !Ref Filter]}
    Type: Custom::Probe
    Properties:
      Name: !Join ["-", [!Ref Stage, !Ref x]]
      Size: !FindInMap [Sizes, !Ref Stage, !Ref x]
      Slots: {Fn::Range: !Ref Count}
      Zone: !Select [!Ref x::Index, !Ref Zones]
---
Case:
  name: what stays live needs no value
  rules: [G6, K1]
  region: none
  fixed: []
  written:
    Items: [{Fn::Sub: "arn:${AWS::Partition}:sqs:${AWS::Region}:${AWS::AccountId}:${Stage}-a"}]
    Refs: [{Ref: Stage}, {Ref: "AWS::Region"}]
Parameters: {Stage: {Type: String}}
Probe:
  Items: {Fn::Map: [!Sub "arn:${AWS::Partition}:sqs:${AWS::Region}:${AWS::AccountId}:${Stage}-${x}", {x: [a]}]}
  Refs: {Fn::Map: [!Ref x, {x: [!Ref Stage, !Ref AWS::Region]}]}
---
Case:
  name: a parameter is fixed through whatever leads to it
  rules: [G6, K1]
  fixed: [Stage, Tier]
  written: {Items: [d1]}
Parameters: {Stage: {Type: String, Default: dev}, Tier: {Type: String, Default: web}, Unused: {Type: String}}
Mappings: {M: {web: {Names: [d1]}}}
Locals: {Names: !If [IsOther, !Split [",", !Ref Unused], !FindInMap [M, !Ref Tier, Names]]}
Conditions: {IsDev: !Equals [!Ref Stage, dev], IsOther: !Not [!Condition IsDev]}
Probe:
  Items: {Fn::Map: [!Ref x, {x: !Ref Names}]}
---
Case:
  name: a look-up with a default is evaluated if it uses our syntax
  rules: [G6]
  fixed: [Stage]
  written:
    Ours: [1, 0]
    InDefault: [b]
    Theirs: [{Fn::FindInMap: [Sizes, {Ref: Other}, a, {DefaultValue: 0}]}]
Parameters: {Stage: {Type: String, Default: dev}, Other: {Type: String}}
Mappings: {Sizes: {dev: {a: 1}}}
Probe:
  Ours: {Fn::Map: [!FindInMap [Sizes, !Ref Stage, !Ref x, {DefaultValue: 0}], {x: [a, b]}]}
  InDefault: {Fn::Map: [!FindInMap [Sizes, prod, a, {DefaultValue: !Ref x}], {x: [b]}]}
  Theirs: {Fn::Map: [!FindInMap [Sizes, !Ref Other, a, {DefaultValue: 0}], {x: [a]}]}
---
Case:
  name: the default of a look-up may be a deploy-time value
  rules: [G6]
  probe: {Items: [1, stack]}
Mappings: {Sizes: {dev: {a: 1}}}
Probe:
  Items: {Fn::Map: [!FindInMap [Sizes, dev, !Ref x, {DefaultValue: !Ref AWS::StackName}], {x: [a, b]}]}
