Case:
  name: a container's command is one of two lists
  rules: [S1, S2]
  parameters: {App: shop}
  expect:
    Resources/Task/Properties/ContainerDefinitions: [{Name: schema, Command: [/bin/bash, -c, migrate.sh]}]
  redeploy:
    - parameters: {App: other}
      expect:
        Resources/Task/Properties/ContainerDefinitions: [{Name: schema, Command: [bundle, exec, rails, "db:migrate"]}]
Parameters: {App: {Type: String}}
Conditions: {IsShop: !Equals [!Ref App, shop]}
Resources:
  Task:
    Type: AWS::ECS::TaskDefinition
    Properties:
      ContainerDefinitions:
        - Name: schema
          Command:
            - !If
              - IsShop
              - [/bin/bash, -c, migrate.sh]
              - [bundle, exec, rails, "db:migrate"]
---
Case:
  name: among other items, nested, in a branch and in a join
  rules: [S1, S2, S3]
  parameters: {A: "1", B: "1"}
  expect:
    Resources/R/Properties: {SecurityGroups: [s, a, b1, b2, e], SecurityGroupIds: [x, p, q], UserData: s p q e}
  redeploy:
    - parameters: {B: "0"}
      expect: {Resources/R/Properties: {SecurityGroups: [s, a, e], SecurityGroupIds: [x], UserData: s e}}
    - parameters: {A: "0"}
      expect: {Resources/R/Properties: {SecurityGroups: [s, one, e], SecurityGroupIds: [], UserData: s p q e}}
Parameters: {A: {Type: String}, B: {Type: String}}
Conditions: {IsA: !Equals [!Ref A, "1"], IsB: !Equals [!Ref B, "1"]}
Resources:
  R:
    Type: AWS::EC2::Instance
    Properties:
      SecurityGroups: [s, !If [IsA, [a, !If [IsB, [b1, b2], []]], one], e]
      SecurityGroupIds: !If [IsA, [x, !If [IsB, [p, q], !Ref "AWS::NoValue"]], []]
      UserData: !Join [" ", [s, !If [IsB, [p, q], []], e]]
---
Case:
  name: policy statements and generated items between fixed ones
  rules: [S1, K4]
  parameters: {Accounts: "111111111111,022222222222", Extra: ""}
  expect:
    Resources/R/Properties/PolicyDocument/Statement:
      - {Sid: First, Principal: [admin, "arn:aws:iam::111111111111:root", "arn:aws:iam::022222222222:root"]}
      - {Sid: A, Condition: {Bool: {"aws:SecureTransport": true}}}
      - {Sid: B, Action: ["111111111111", "022222222222", last]}
Parameters: {Accounts: {Type: CommaDelimitedList}, Extra: {Type: CommaDelimitedList}}
Conditions: {Always: !Equals [a, a]}
Resources:
  R:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Statement:
          - Sid: First
            Principal: [admin, {"Fn::Map": [!Sub "arn:${AWS::Partition}:iam::${a}:root", {a: !Ref Accounts}]}]
          - !If
            - Always
            - - {Sid: A, Condition: {Bool: {"aws:SecureTransport": true}}}
              - {Sid: B, Action: [!Ref Accounts, !Ref Extra, last]}
            - []
---
Case:
  name: sixteen conditions do not multiply
  rules: [S2]
  max_bytes: 6000
  expect: {Resources/R/Properties/SecurityGroups: [a, b, z, a, b, z, a, b, z, a, b, z, a, b, z, a, b, z, a, b, z, a, b, z]}
Conditions:
  C: {Map: {i: [0, 1, 2, 3, 4, 5, 6, 7]}, "Fn::Equals": [!Ref "AWS::StackName", stack]}
  D: {Map: {i: [0, 1, 2, 3, 4, 5, 6, 7]}, "Fn::Equals": [!Ref "AWS::StackName", other]}
Resources:
  R:
    Type: AWS::EC2::Instance
    Properties:
      SecurityGroups: [!If [C0, [a, b], []], !If [D0, [x, y], [z]], !If [C1, [a, b], []], !If [D1, [x, y], [z]],
        !If [C2, [a, b], []], !If [D2, [x, y], [z]], !If [C3, [a, b], []], !If [D3, [x, y], [z]],
        !If [C4, [a, b], []], !If [D4, [x, y], [z]], !If [C5, [a, b], []], !If [D5, [x, y], [z]],
        !If [C6, [a, b], []], !If [D6, [x, y], [z]], !If [C7, [a, b], []], !If [D7, [x, y], [z]]]
---
Case:
  name: lists of lists are spliced one level
  rules: [S1, S4]
  expect:
    Resources/Build/Properties/Triggers/FilterGroups: [[{Pattern: a}], [{Pattern: b}], [{Pattern: c}, {Pattern: d}], [{Pattern: e}]]
    Resources/Machine/Properties/Definition: {Rows: [[a, b], [c, d]], Cells: [a, c, d]}
Conditions: {C: !Equals [a, a]}
Resources:
  Build:
    Type: AWS::CodeBuild::Project
    Properties:
      Triggers:
        FilterGroups:
          - Fn::Map: [[{Pattern: !Ref x}], {x: [a, b]}]
          - Fn::Map: [{Pattern: !Ref x}, {x: [c, d]}]
          - !If [C, [[{Pattern: e}]], []]
  Machine:
    Type: AWS::StepFunctions::StateMachine
    Properties:
      Definition:
        Rows: [[a, b], {"Fn::Map": [!Ref x, {x: [c, d]}]}, {"Fn::Map": [!Ref x, {x: []}]}]
        Cells: [a, {"Fn::Map": [!Ref x, {x: [c, d]}]}]
---
Case:
  name: SAM is given written lists
  rules: [S6, R3]
  parameters: {Stage: prod}
  output:
    Globals/Function/Layers: [base, tracing, profiling]
    Resources/Worker/Properties/Layers: [{Ref: LayerA}]
    Resources/Worker/Properties/Policies: [AWSLambdaExecute, AWSXrayWriteOnlyAccess]
Transform: [ListExtensions, AWS::Serverless-2016-10-31]
Parameters: {Stage: {Type: String}}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
  Has: {Map: {x: [a, b]}, "Fn::Equals": [!Ref x, a]}
Globals:
  Function: {Layers: [base, !If [IsProd, [tracing, profiling], []]]}
Resources:
  Layer: {Map: {x: [a, b]}, Condition: "Has.${x}", Type: AWS::Lambda::LayerVersion}
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Layers: !Ref Layer
      Policies: [AWSLambdaExecute, !If [IsProd, [AWSXrayWriteOnlyAccess], []]]
---
Case: {name: SAM cannot wait for a condition, rules: [S6], fails: [Worker, Layers, IsMain]}
Transform: [ListExtensions, AWS::Serverless-2016-10-31]
Conditions: {IsMain: !Equals [!Ref "AWS::StackName", main]}
Resources:
  Worker: {Type: AWS::Serverless::Function, Properties: {Layers: [base, !If [IsMain, [a, b], []]]}}
---
Case:
  name: a list in either branch, against anything
  rules: [S1, S2]
  type: AWS::EC2::Instance
  fixed: []
  probe: {SecurityGroups: [a, b, one, c, d, e, f, g], SecurityGroupIds: []}
  redeploy:
    - {parameters: {A: "0"}, probe: {SecurityGroups: [one, a, b, x, y, z, p, q], SecurityGroupIds: [only]}}
    - {parameters: {A: "0", B: "0"}, probe: {SecurityGroups: [one, a, b, x, y, z, r], SecurityGroupIds: [only]}}
Parameters: {A: {Type: String, Default: "1"}, B: {Type: String, Default: "1"}}
Conditions: {IsA: !Equals [!Ref A, "1"], IsB: !Equals [!Ref B, "1"]}
Probe:
  SecurityGroups:
    - !If [IsA, [a, b], one]
    - !If [IsA, one, [a, b]]
    - !If [IsA, [c, d], !Ref AWS::NoValue]
    - !If [IsA, [e], [x, y, z]]
    - !If [IsA, [f, !Ref AWS::NoValue, g], !If [IsB, [p, q], r]]
    - !If [IsA, [], []]
  SecurityGroupIds: [!If [IsA, [], [only]]]
---
Case:
  name: objects are spliced, and lists inside them too
  rules: [S1]
  type: AWS::ECS::TaskDefinition
  probe: {ContainerDefinitions: [{Name: app}, {Name: proxy, Command: [run, -v, -v]}, {Name: logs}]}
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Probe:
  ContainerDefinitions:
    - Name: app
    - !If [C, [{Name: proxy, Command: [run, !If [C, [-v, -v], []]]}, {Name: logs}], []]
---
Case:
  name: whatever is known to be a list is spliced
  rules: [S1, X1, D3]
  type: AWS::EC2::Instance
  attributes: {Endpoint.DnsEntries: [d1, d2]}
  probe:
    SecurityGroups: [n1, n2, s1, s2, m1, m2, text, eu-west-1a, eu-west-1b, eu-west-1c, <cidr 0>, <cidr 1>, arn1, arn2, d1, d2]
Parameters: {Names: {Type: CommaDelimitedList, Default: "n1,n2"}}
Mappings: {M: {eu-west-1: {List: [m1, m2], Text: text}}}
Resources:
  Endpoint: {Type: AWS::EC2::VPCEndpoint}
Probe:
  SecurityGroups:
    - !Ref Names
    - !Split [",", "s1,s2"]
    - !FindInMap [M, !Ref AWS::Region, List]
    - !FindInMap [M, !Ref AWS::Region, Text]
    - !GetAZs ""
    - !Cidr [10.0.0.0/16, 2, 8]
    - !Ref AWS::NotificationARNs
    - !GetAtt Endpoint.DnsEntries
---
Case:
  name: a known list is replaced by its items
  rules: [S1, G6]
  type: AWS::EC2::Instance
  fixed: [Names, Stage, Text]
  written: {SecurityGroups: [a, n1, n2, t1, t2, m1, {Ref: Live}], SecurityGroupIds: [n1, n2]}
Parameters:
  Names: {Type: CommaDelimitedList, Default: "n1, n2"}
  Text: {Type: String, Default: t1/t2}
  Stage: {Type: String, Default: dev}
  Live: {Type: String}
Mappings: {M: {dev: {List: [m1]}, prod: {List: [m2, m3]}}}
Probe:
  SecurityGroups: [a, !Ref Names, !Split [/, !Ref Text], !FindInMap [M, !Ref Stage, List], !Ref Live]
  SecurityGroupIds: [!Ref Names]
---
Case:
  name: a known list in a branch leaves the condition live
  rules: [S1, S2]
  type: AWS::EC2::Instance
  fixed: [Names]
  probe: {SecurityGroups: [a]}
  redeploy: [{parameters: {Stage: prod}, probe: {SecurityGroups: [a, n1, n2]}}]
Parameters: {Names: {Type: CommaDelimitedList, Default: "n1,n2"}, Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe: {SecurityGroups: [a, !If [IsProd, !Ref Names, !Ref AWS::NoValue]]}
---
Case:
  name: our own lists are spliced, unless in a second pair of brackets
  rules: [S1, S5]
  probe:
    Functions: [a, 0, 1, c, t, m]
    Local: [a, l1, l2]
    Variable: [{Items: [a, v1, v2]}]
    Field: [{Items: [a, f1, f2]}]
    Bracketed: [[0, 1], [l1, l2]]
    Branch: [a, [l1, l2]]
Locals: {Names: [l1, l2]}
Conditions: {C: !Equals [a, a]}
Probe:
  Functions: [a, {Fn::Range: 2}, {Fn::Concat: [[c]]}, {Fn::Take: [1, [t]]}, {Fn::Map: [m, {x: [1]}]}]
  Local: [a, !Ref Names]
  Variable: {Fn::Map: [{Items: [a, !Ref x]}, {x: [[v1, v2]]}]}
  Field: {Fn::Map: [{Items: [a, !GetAtt x.Names]}, {x: [{Names: [f1, f2]}]}]}
  Bracketed: [[{Fn::Range: 2}], [!Ref Names]]
  Branch: [a, !If [C, [[!Ref Names]], []]]
---
Case:
  name: a condition in a local is spliced and stays live
  rules: [S1, S2, H1]
  type: AWS::EC2::Instance
  fixed: []
  probe: {SecurityGroups: [a, base], SecurityGroupIds: [base]}
  redeploy: [{parameters: {Stage: prod}, probe: {SecurityGroups: [a, p, q, base, p, q], SecurityGroupIds: [base, p, q]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Extra: !If [IsProd, [p, q], []], All: [base, !If [IsProd, [p, q], []]]}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe: {SecurityGroups: [a, !Ref Extra, !Ref All], SecurityGroupIds: !Ref All}
---
Case:
  name: a spliced condition needs no value for its parameter
  rules: [S2, K1]
  type: AWS::EC2::Instance
  region: none
  fixed: []
  output: {Conditions/: [IsProd]}
  redeploy: [{parameters: {Stage: prod}, probe: {SecurityGroups: [a, p, q]}}]
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe: {SecurityGroups: [a, !If [IsProd, [p, q], []]]}
---
Case:
  name: nested conditions do not multiply
  rules: [S2]
  type: AWS::EC2::Instance
  max_bytes: 15000
  probe: {SecurityGroups: [a, b, c, d, e, f, g, h, i, j, k, l, z]}
Conditions: {C: {Map: {i: {Fn::Range: 12}}, Fn::Equals: [!Ref AWS::StackName, stack]}}
Probe:
  SecurityGroups:
    - !If [C0, [a, !If [C1, [b, !If [C2, [c, !If [C3, [d, !If [C4, [e, !If [C5, [f, !If [C6, [g, !If [C7, [h, !If [C8, [i,
        !If [C9, [j, !If [C10, [k, !If [C11, [l], [x, y]]], [x, y]]], [x, y]]], [x, y]]], [x, y]]], [x, y]]], [x, y]]],
        [x, y]]], [x, y]]], [x, y]]], [x, y]]], [x, y]]
    - z
---
Case:
  name: the arguments of a function are not spliced
  rules: [S3]
  fixed: []
  probe: {Joined: 0+1, Picked: 1, Chosen: [0, 1], Branch: [a, 0, 1], Taken: [0], Size: 2}
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Probe:
  Joined: !Join [+, {Fn::Range: 2}]
  Picked: !Select [1, {Fn::Range: 2}]
  Chosen: !If [C, {Fn::Range: 2}, {Fn::Range: 3}]
  Branch: !If [C, [a, {Fn::Range: 2}], []]
  Taken: {Fn::Take: [1, {Fn::Range: 2}]}
  Size: {Fn::Length: {Fn::Range: 2}}
---
Case:
  name: the arguments of an unknown function are not spliced
  rules: [S3, G2]
  written: {Items: {Fn::Zip: [[0, 1], [0]]}}
Probe: {Items: {Fn::Zip: [{Fn::Range: 2}, {Fn::Range: 1}]}}
---
Case:
  name: a list is no operand of And or Or
  rules: [S3]
  errors: {Conditions.Any: [Fn::Or], Conditions.All: [Fn::And], Conditions.Whole: [Fn::Or], Resources.Probe.Properties.InPlace: [Fn::Or]}
Conditions:
  Any: !Or [!Equals [a, b], {Fn::Map: [!Equals [!Ref x, a], {x: [a, b]}]}]
  All: !And [!Equals [a, b], {Fn::Map: [!Equals [!Ref x, a], {x: [a, b]}]}]
  Whole: {Fn::Or: {Fn::Map: [!Equals [!Ref x, a], {x: [a, b]}]}}
Probe:
  InPlace: !If [!Or [!Equals [a, b], {Fn::Map: [!Equals [!Ref x, a], {x: [a, b]}]}], a, b]
---
Case:
  name: beside a written list only lists of lists are spliced
  rules: [S4]
  probe:
    Flat: [[a], [0, 1], [l1, l2]]
    Deep: [[a], [p], [q], [r1], [r2]]
    Empty: [[a], []]
    Chosen: [[a], [l1, l2]]
Locals: {Row: [l1, l2], Rows: [[r1], [r2]]}
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Probe:
  Flat: [[a], {Fn::Range: 2}, !Ref Row]
  Deep: [[a], {Fn::Map: [[!Ref x], {x: [p, q]}]}, !Ref Rows]
  Empty: [[a], {Fn::Range: 0}, [], {Fn::Concat: []}, {Fn::Take: [0, [a]]}]
  Chosen: [[a], !If [C, !Ref Row, [z]]]
---
Case:
  name: under a schema of lists of lists each body is a row
  rules: [S4, M1]
  expect:
    Resources/Maps/Properties/Triggers/FilterGroups: [[{Pattern: a1}, {Pattern: a2}], [{Pattern: b1}, {Pattern: b2}]]
    Resources/Rows/Properties/Triggers/FilterGroups: [[{Pattern: p}], [{Pattern: q}]]
    Resources/Deep/Properties/Triggers/FilterGroups: [[{Pattern: a}], [{Pattern: z}]]
    Resources/Inner/Properties/Triggers/FilterGroups: [[{Pattern: a}, {Pattern: b}, {Pattern: c}]]
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Maps:
    Type: AWS::CodeBuild::Project
    Properties:
      Triggers: {FilterGroups: {Fn::Map: [{Fn::Map: [{Pattern: !Sub "${x}${y}"}, {y: [1, 2]}]}, {x: [a, b]}]}}
  Rows:
    Type: AWS::CodeBuild::Project
    Properties:
      Triggers: {FilterGroups: [{Fn::Map: [!Ref x, {x: [[{Pattern: p}], [{Pattern: q}]]}]}]}
  Deep:
    Type: AWS::CodeBuild::Project
    Properties:
      Triggers: {FilterGroups: {Fn::Map: [{Fn::Map: [[{Pattern: !Ref y}], {y: [!Ref x, z]}]}, {x: [a]}]}}
  Inner:
    Type: AWS::CodeBuild::Project
    Properties:
      Triggers: {FilterGroups: [[{Pattern: a}, !If [C, [{Pattern: b}, {Pattern: c}], []]]]}
---
Case: {name: where any shape may be meant nothing of theirs is spliced, rules: [S5, G1], unchanged: true}
Parameters: {Names: {Type: CommaDelimitedList}}
Conditions: {C: !Equals [a, a]}
Globals:
  StateMachine: {Definition: {Rows: [!If [C, [a], [b]]]}}
Resources:
  Known:
    Type: AWS::SQS::Queue
    Metadata: {Rows: [!Ref Names, !GetAZs ""]}
    UpdatePolicy: {AutoScalingRollingUpdate: {SuspendProcesses: [!If [C, [a], [b]]]}}
    CreationPolicy: {Rows: [!If [C, [a], [b]]]}
    Properties:
      Unheard: [!If [C, [a], [b]]]
      RedrivePolicy: {Rows: [!If [C, [a], [b]]]}
  Rule: {Type: AWS::Events::Rule, Properties: {EventPattern: {source: [!Ref Names]}}}
  Custom: {Type: AWS::CloudFormation::CustomResource, Properties: {Rows: [!If [C, [a], [b]]]}}
  Api: {Type: AWS::Serverless::Api, Properties: {DefinitionBody: {tags: [!If [C, [a], [b]]]}}}
  Sam: {Type: AWS::Serverless::Function, Metadata: {Rows: [!If [C, [a], [b]]]}}
  Functions:
    Type: AWS::EC2::Instance
    Properties:
      SecurityGroups: !Select [0, [!If [C, [a], [b]], !Ref Names]]
      SecurityGroupIds: {Fn::Flatten: [[!If [C, [a], [b]], !Ref Names]]}
  Fn::ForEach::Loop:
    - Name
    - [A]
    - Host${Name}: {Type: AWS::EC2::Instance, Properties: {SecurityGroups: [!If [C, [a], [b]]]}}
---
Case:
  name: there an item that uses our syntax is spliced, and its neighbour is not
  rules: [S5]
  probe: {Mixed: [[a], l, 0], Picked: 1}
  expect: {Resources/Topic/Metadata/Items: [z, 0, 1], Resources/RuleP/Properties/Items: [[a], p, q]}
Locals: {Name: l}
Conditions: {C: !Equals [a, a]}
Resources:
  Topic: {Type: AWS::SNS::Topic, Metadata: {Items: [z, {Fn::Range: 2}]}}
  Rule: {Map: {x: [p]}, Type: Custom::Probe, Properties: {Items: [!If [C, [a], []], !If [C, [!Ref x, q], []]]}}
Probe:
  Mixed: [!If [C, [a], []], !If [C, [!Ref Name], []], {Fn::Range: 1}]
  Picked: !Select [2, [z, {Fn::Range: 2}]]
---
Case:
  name: a policy's statements are spliced, and the rest of its document is not
  rules: [S5]
  expect:
    Resources/Bucket/Properties/PolicyDocument: {Other: [[a]], Statement: [{Action: [get, put, tag]}, {Sid: B}]}
    Resources/Role/Properties/Policies: [{PolicyDocument: {Statement: {Condition: {StringEquals: {k: [a, b]}}}}}]
Conditions: {C: !Equals [a, a]}
Resources:
  Bucket:
    Type: AWS::S3::BucketPolicy
    Properties:
      PolicyDocument:
        Other: [!If [C, [a], []]]
        Statement: [{Action: [get, !If [C, [put, tag], []]]}, !If [C, [{Sid: B}], []]]
  Role:
    Type: AWS::IAM::Role
    Properties:
      Policies: [{PolicyDocument: {Statement: {Condition: {StringEquals: {k: [!If [C, [a, b], []]]}}}}}]
---
Case:
  name: Concat and Join splice in metadata and under other functions
  rules: [S5, H3]
  expect: {Resources/Topic/Metadata: {Joined: a+p+q, Listed: [a, p, q, n1, z]}}
Parameters: {Names: {Type: CommaDelimitedList, Default: n1}}
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Topic:
    Type: AWS::SNS::Topic
    Metadata:
      Joined: !Select [0, [!Join [+, [a, !If [C, [p, q], []]]]]]
      Listed: {Fn::Concat: [[a, !If [C, [p, q], []], !Ref Names], !If [C, [z], []]]}
---
Case:
  name: Join splices under ToJsonString
  rules: [S5]
  written: {Json: {Fn::ToJsonString: {Text: {Fn::Join: [+, [a, n1, n2]]}, Rows: [{Ref: Names}]}}}
Parameters: {Names: {Type: CommaDelimitedList, Default: "n1,n2"}}
Probe: {Json: {Fn::ToJsonString: {Text: !Join [+, [a, !Ref Names]], Rows: [!Ref Names]}}}
---
Case:
  name: in SAM's types every list is spliced during expansion
  rules: [S6, S5, G6]
  type: AWS::Serverless::Function
  fixed: [Names, Stage]
  written:
    Unheard: [a, b]
    Layers: [n1, {Fn::If: [IsMain, single, {Ref: "AWS::NoValue"}]}, 0]
    Policies: [{Statement: [{Action: [get, put]}]}]
    Architectures: [a, b]
    VpcConfig: {SubnetIds: [{Ref: SubnetA}], SecurityGroupIds: []}
Parameters: {Stage: {Type: String, Default: prod}, Names: {Type: CommaDelimitedList, Default: n1}}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
  IsDev: !Equals [!Ref Stage, dev]
  IsMain: !Equals [!Ref AWS::StackName, main]
Resources:
  Subnet: {Map: {x: [a]}, Condition: IsProd, Type: AWS::EC2::Subnet}
Probe:
  Unheard: [!If [IsProd, [a, b], []]]
  Layers: [!Ref Names, !If [IsMain, single, !Ref AWS::NoValue], {Fn::Range: 1}]
  Policies: [{Statement: [{Action: [get, !If [IsProd, [put], []]]}]}]
  Architectures: {Fn::Concat: [[a], !If [IsProd, [b], []]]}
  VpcConfig:
    SubnetIds: {Fn::Map: [!Ref x, {x: !Ref Subnet}]}
    SecurityGroupIds: [!If [IsDev, [debug], []]]
---
Case: {name: what SAM takes today is not touched, rules: [S6, G1], unchanged: true, type: "AWS::Serverless::Function"}
Parameters: {Names: {Type: CommaDelimitedList}}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Globals: {Function: {Layers: !If [IsMain, [a], [b]]}}
Probe:
  Layers: !Ref Names
  Policies: [a, !If [IsMain, b, !Ref AWS::NoValue]]
  VpcConfig: {SubnetIds: !Split [",", !ImportValue subnets]}
---
Case:
  name: text in SAM's types may wait for a condition
  rules: [S6]
  type: AWS::Serverless::Function
  fixed: []
  exports: {more: "m,n"}
  probe: {Environment: {Variables: {FLAGS: a p q, QUEUES: <QueueA>, MORE: a m n}}}
Conditions: {IsOurs: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Queue: {Map: {x: [a]}, Condition: IsOurs, Type: AWS::SQS::Queue}
Probe:
  Environment:
    Variables:
      FLAGS: !Join [" ", [a, !If [IsOurs, [p, q], []]]]
      QUEUES: !Join [",", !Ref Queue.*]
      MORE: !Join [" ", [a, {Fn::ImportList: more}]]
---
Case:
  name: lists that SAM cannot be given
  rules: [S6, D3]
  type: AWS::Serverless::Function
  refused: {Layers: [IsMain], Policies: [], Architectures: [IsMain], FileSystemConfigs: [IsMain]}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Layer: {Map: {x: [a]}, Condition: IsMain, Type: AWS::Lambda::LayerVersion}
Probe:
  Layers: !Ref Layer.*
  Policies: [a, {Fn::ImportList: policies}]
  Architectures: {Fn::Concat: [[a], !If [IsMain, [b], []]]}
  FileSystemConfigs: {Fn::Map: [!If [IsMain, [{Arn: !Ref x}], []], {x: [a]}]}
---
Case: {name: Globals cannot wait for a condition, rules: [S6], errors: {Globals.Function.Layers: [IsMain]}}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Globals: {Function: {Layers: [base, !If [IsMain, [a, b], []]]}}
---
Case:
  name: a policy's statements are spliced in a custom resource too
  rules: [S5]
  probe: {PolicyDocument: {Statement: [{Sid: A}, {Sid: B}]}}
Conditions: {C: !Equals [a, a]}
Probe: {PolicyDocument: {Statement: [{Sid: A}, !If [C, [{Sid: B}], []]]}}
