Case:
  name: a member named by its logical ID has its type's schema
  rules: [R1, X1, X4]
  attributes: {EndpointA.DnsEntries: [d1, d2], ChildA.Outputs.Names: "p,q"}
  expect: {Outputs/Dns/Value: "d1,d2", Outputs/Second/Value: q, Outputs/Spelt/Value: "d1,d2"}
Resources:
  Endpoint: {Map: {x: [a]}, Type: AWS::EC2::VPCEndpoint}
  Child: {Map: {x: [a]}, Type: AWS::CloudFormation::Stack}
Outputs:
  Dns: {Value: !GetAtt EndpointA.DnsEntries}
  Second: {Value: !Select [1, !GetAtt ChildA.Outputs.Names]}
  Spelt: {Value: {Fn::Map: [!GetAtt "Endpoint${x::Id}.DnsEntries", {x: [a]}]}}
---
Case:
  name: every nested stack's output is one item each
  rules: [R3, X4]
  probe: {Items: [<ChildA.Outputs.Url>, <ChildB.Outputs.Url>], Joined: <ChildA.Outputs.Url>+<ChildB.Outputs.Url>}
Resources:
  Child: {Map: {x: [a, b]}, Type: AWS::CloudFormation::Stack}
Probe: {Items: !GetAtt Child.*.Outputs.Url, Joined: !Join [+, !GetAtt Child.*.Outputs.Url]}
---
Case:
  name: a local with a condition puts no If into Conditions
  rules: [H1, G6]
  probe: {Size: small}
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Size: !If [IsProd, large, small]}
Conditions: {IsProd: !Equals [!Ref Stage, prod], IsSmall: !Equals [!Ref Size, small]}
Probe: {Size: !If [IsSmall, small, other]}
---
Case:
  name: a family of conditions may choose, count and test membership
  rules: [F1, M10, H5, H6]
  fixed: []
  expect: {Resources/: [RuleA]}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/: [RuleA, RuleB]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Rules: {a: {Stages: [dev, prod]}, b: {Stages: [prod]}, c: {Stages: []}}}
Conditions:
  Runs: {Map: {x: !Ref Rules}, Fn::Contains: [!GetAtt x.Stages, !Ref Stage]}
  Sized: {Map: {x: !Ref Rules}, Fn::Equals: [{Fn::Length: !GetAtt x.Stages}, !If [!Equals [!Ref x::Key, a], 2, 1]]}
  Both: {Map: {x: !Ref Rules}, Fn::And: [!Condition Runs.$x, !Condition Sized.$x]}
Resources:
  Rule: {Map: {x: !Ref Rules}, Condition: Both.$x, Type: Custom::Probe}
---
Case: {name: conditions in a cycle, rules: [F7, M9], fails: [First, Second]}
Conditions: {First: !Not [!Condition Second], Second: !Not [!Condition First]}
Probe: {Items: {Fn::Map: [a, {x: [a]}, {Where: First}]}}
---
Case:
  name: names of outputs and conditions hide no resource or local
  rules: [F1, R3, H1]
  probe: {Url: <Url>, Is: local, Chosen: 1}
Locals: {Is: local}
Conditions: {Is: {Map: {x: [a]}, Fn::Equals: [a, a]}}
Resources:
  Url: {Type: AWS::SQS::Queue}
Probe: {Url: !Ref Url, Is: !Ref Is, Chosen: !If [Is.a, 1, 2]}
Outputs: {Url: {Map: {x: [a]}, Value: !Ref Url}}
---
Case: {name: a member may not take a local's name, rules: [H1, F5], fails: [QueueName]}
Locals: {QueueName: jobs}
Resources:
  Queue: {Map: {x: [name]}, Type: AWS::SQS::Queue}
---
Case:
  name: an object's entry that is a member brings its condition
  rules: [F7, M7, M4]
  expect: {Resources/: [Topic, AlarmAlerts]}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Condition: IsMain, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: {jobs: !Ref Queue.a, alerts: !Ref Topic}}, Type: Custom::Probe, Properties: {Of: !Ref x}}
---
Case:
  name: a filter, a key and a batch over members with conditions
  rules: [F7, F8, M9, F2]
  expect: {Resources/: [QueueA, QueueB, QueueD, AlarmOfA, AlarmOfD], Resources/AlarmOfD/DependsOn: [AlarmOfA]}
Conditions: {Is: {Map: {x: [a, b, c, d]}, Fn::Not: [!Equals [!Ref x, c]]}}
Resources:
  Queue: {Map: {x: [a, b, c, d]}, Condition: Is.$x, Type: AWS::SQS::Queue}
  Alarm:
    Map: {x: !Ref Queue}
    MapOptions: {Where: !Not [!Equals [!Ref x::Key, b]], Key: !Sub "of-${x::Key}", BatchSize: 1}
    Type: Custom::Probe
---
Case:
  name: an empty family is an empty list to every function
  rules: [F6, R3, H6]
  probe: {Joined: "", Size: 0, Merged: {}, Mapped: [], Spliced: [a]}
Resources:
  Queue: {Map: {x: []}, Type: AWS::SQS::Queue}
Probe:
  Joined: !Join [",", !Ref Queue]
  Size: {Fn::Length: !Ref Queue}
  Merged: {Fn::Merge: {Fn::Map: [{"${x::Key}": 1}, {x: !Ref Queue}]}}
  Mapped: {Fn::Map: [!Ref x, {x: !GetAtt Queue.Arn}]}
  Spliced: [a, !Ref Queue]
---
Case:
  name: an item is picked from a spliced list at its place at deployment
  rules: [S1, S5, H3]
  probe: {Second: z}
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe: {Second: !Select [1, {Fn::Concat: [[a], !If [IsProd, [p], []], [z]]}]}
---
Case:
  name: a live index picks from a local
  rules: [H1, G6]
  fixed: []
  probe: {Size: small, Zone: eu-west-1a}
  redeploy: [{parameters: {Index: 1}, probe: {Size: large, Zone: eu-west-1b}}]
Parameters: {Index: {Type: Number, Default: 0}}
Locals: {Sizes: [small, large], Zones: !GetAZs ""}
Probe: {Size: !Select [!Ref Index, !Ref Sizes], Zone: !Select [!Ref Index, !Ref Zones]}
---
Case:
  name: delimiters come from variables and locals
  rules: [M2, H1, X3]
  exports: {names: p;q}
  probe: {Joined: [a+b], Split: [p, q], Imported: [p, q]}
Locals: {Separator: ";"}
Probe:
  Joined: {Fn::Map: [!Join [!Ref x, [a, b]], {x: [+]}]}
  Split: !Split [!Ref Separator, !ImportValue names]
  Imported: {Fn::ImportList: [names, !Ref Separator]}
---
Case:
  name: an inner variable does not take the defaults of the one that it hides
  rules: [M6, M8]
  refused: {Items: [Port]}
Probe:
  Items: {Fn::Map: [{Fn::Map: [!GetAtt x.Port, {x: [{Name: b}]}]}, {x: [{Name: a}]}, {Defaults: {x: {Port: 1}}}]}
---
Case:
  name: a default is computed where it was written
  rules: [M6, M8, G4]
  probe: {Items: [outer/inner]}
Probe:
  Items:
    Fn::Map:
      - Fn::Map: [!Sub "${x.Name}/${y}", {y: [inner]}]
      - [{y: [outer]}, {x: [{}]}]
      - Defaults: {x: {Name: !Ref y}}
---
Case:
  name: a default that is not used fixes nothing, and one that is stays live
  rules: [M8, G6]
  fixed: []
  probe: {Items: [dev]}
  redeploy: [{parameters: {Stage: prod}, probe: {Items: [prod]}}]
Parameters: {Stage: {Type: String, Default: dev}, Count: {Type: Number, Default: 1}}
Probe:
  Items: {Fn::Map: [!GetAtt x.Stage, {x: [{}]}, {Defaults: {x: {Stage: !Ref Stage, Slots: {Fn::Range: !Ref Count}}}}]}
---
Case:
  name: a record with a computed key stays live in its other fields
  rules: [M4, G6]
  fixed: [Name]
  expect: {Resources/QueueJobs/Properties: {Size: "1"}}
  redeploy: [{parameters: {Size: 2}, expect: {Resources/QueueJobs/Properties: {Size: "2"}}}]
Parameters: {Name: {Type: String, Default: jobs}, Size: {Type: Number, Default: 1}}
Resources:
  Queue: {Map: {x: [{Key: !Ref Name, Size: !Ref Size}]}, Type: Custom::Probe, Properties: {Size: !GetAtt x.Size}}
---
Case:
  name: an item that names no member stays live in a family
  rules: [M4, F2, G6]
  fixed: []
  expect: {Resources/QueueA/Properties: {Name: dev-a}, Resources/EntryA/Properties: {Name: dev-a}}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/QueueA/Properties: {Name: prod-a}, Resources/EntryA/Properties: {Name: prod-a}}}]
Parameters: {Stage: {Type: String, Default: dev}}
Resources:
  Queue: {Map: {k: [a], x: [!Sub "${Stage}-a"]}, MapOptions: {Key: !Ref k}, Type: Custom::Probe, Properties: {Name: !Ref x}}
  Entry: {Map: {x: {a: !Sub "${Stage}-a"}}, Type: Custom::Probe, Properties: {Name: !Ref x}}
---
Case:
  name: a region that names a member is written into it
  rules: [M4]
  output: {Resources/InEuWest1/Properties: {Of: eu-west-1}, Resources/In7/Properties: {Of: 7}}
Resources:
  In: {Map: {x: [!Ref AWS::Region, 7]}, Type: Custom::Probe, Properties: {Of: !Ref x}}
---
Case:
  name: a map inside a family is over an object only with its own Sorted
  rules: [M7]
  errors: {Resources.Rule.Properties.Tags: [Sorted]}
Resources:
  Rule:
    Map: {x: {a: {k: v}}}
    MapOptions: {Sorted: true}
    Type: Custom::Probe
    Properties: {Tags: {Fn::Map: [!Ref t, {t: !Ref x}]}}
---
Case:
  name: a family's properties may be one record or one merge
  rules: [M8, H4, S1]
  expect: {Resources/WholeA/Properties: {DelaySeconds: 1}, Resources/MergedA/Properties: {DelaySeconds: 1, QueueName: a}}
Locals: {Queues: {a: {DelaySeconds: 1}}}
Resources:
  Whole: {Map: {x: !Ref Queues}, Type: AWS::SQS::Queue, Properties: !Ref x}
  Merged: {Map: {x: !Ref Queues}, Type: AWS::SQS::Queue, Properties: {Fn::Merge: [{QueueName: !Ref x::Key}, !Ref x]}}
---
Case:
  name: a local takes the rules of the place where it is used
  rules: [H1, S6, X7, X5]
  pin: false
  fixed: [Stage]
  output:
    Resources/Worker/Properties: {Layers: [base, p], VpcConfig: {SubnetIds: {Fn::Split: [",", {Fn::ImportValue: subnets}]}}}
  redeploy: [{parameters: {Stage: dev}, expect: {Resources/Child/Properties/Parameters: {Layers: base}}}]
  exports: {subnets: s}
Parameters: {Stage: {Type: String, Default: prod}}
Locals:
  Layers: [base, !If [IsProd, [p], []]]
  Network: {SubnetIds: !ImportValue subnets}
  Arguments: {Layers: !Ref Layers}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Worker: {Type: AWS::Serverless::Function, Properties: {Layers: !Ref Layers, VpcConfig: !Ref Network}}
  Child: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: !Ref Arguments}}
---
Case:
  name: lists are spliced into a nested stack's parameter
  rules: [X7, S1]
  expect: {Resources/Child/Properties/Parameters: {Names: "a,n1,n2,p,q"}}
  exports: {cdk: "p||q"}
Parameters: {Names: {Type: CommaDelimitedList, Default: "n1,n2"}}
Resources:
  Child: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {Names: [a, !Ref Names, {Fn::ImportList: [cdk, "||"]}]}}}
---
Case:
  name: a joined list leaves no delimiter for a part that is off
  rules: [D3, X1, S5]
  exports: {names: "m,n"}
  probe: {Text: a}
  expect: {Outputs/Out/Value: ""}
  redeploy: [{parameters: {Stage: prod}, probe: {Text: m+n+a}, expect: {Outputs/Out/Value: "m,n,z"}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe: {Text: !Join [+, [!If [IsProd, {Fn::ImportList: names}, []], a]]}
Outputs: {Out: {Value: [!If [IsProd, [{Fn::ImportList: names}, z], []]]}}
---
Case:
  name: an item is picked from a list with an import in it
  rules: [D3, X4, H3]
  exports: {names: "m,n"}
  probe: {Third: "n", Mapped: m*, Taken: [m*]}
Locals: {Arns: {Fn::Map: [!Sub "${x}*", {x: !ImportValue names}]}}
Probe:
  Third: !Select [2, {Fn::Concat: [[a], !ImportValue names]}]
  Mapped: !Select [0, !Ref Arns]
  Taken: {Fn::Take: [1, !Ref Arns]}
---
Case:
  name: a split that is the whole property keeps its blank item
  rules: [K4, G6]
  fixed: []
  expect: {Resources/RuleA/Properties: {Items: [""], Names: [""]}}
Parameters: {Text: {Type: String, Default: ""}, Names: {Type: CommaDelimitedList, Default: ""}}
Resources:
  Rule: {Map: {x: [a]}, Type: Custom::Probe, Properties: {Items: !Split [",", !Ref Text], Names: !Ref Names}}
---
Case:
  name: a stray comma does not survive a map into a second one
  rules: [K4, M1]
  probe: {Items: [a*, b*]}
Parameters: {Gaps: {Type: CommaDelimitedList, Default: "a,,b"}}
Probe:
  Items: {Fn::Map: [!Sub "${x}*", {x: {Fn::Map: [!Ref Gaps, {i: [0]}]}}]}
---
Case:
  name: a look-up with our key and no default stays for CloudFormation, and is spliced if it is a list
  rules: [G6, S1, X1]
  fixed: [Stage]
  written: {Whole: [{Ports: {Fn::FindInMap: [Ports, {Ref: Other}, web]}}], Spliced: [80, 443]}
Parameters: {Stage: {Type: String, Default: dev}, Other: {Type: String}}
Mappings: {Ports: {dev: {web: [80, 443], name: text}, prod: {web: [443]}}}
Probe:
  Whole: {Fn::Map: [{Ports: !FindInMap [Ports, !Ref Other, !Ref x]}, {x: [web]}]}
  Spliced: {Fn::Map: [!FindInMap [Ports, !Ref Stage, !Ref x], {x: [web]}]}
---
Case:
  name: a look-up under a deploy-time key is spliced as a deploy-time list
  rules: [S1, D3, X1]
  type: AWS::EC2::Instance
  probe: {SecurityGroups: [a, p, q]}
Mappings: {Groups: {stack: {Names: [p, q]}, other: {Names: [r]}}}
Probe: {SecurityGroups: [a, !FindInMap [Groups, !Ref AWS::StackName, Names]]}
---
Case: {name: a member may not take another family's name, rules: [F1, F5], fails: [QueueDead]}
Resources:
  Queue: {Map: {x: [dead]}, Type: AWS::SQS::Queue}
  QueueDead: {Map: {x: [a]}, Type: AWS::SQS::Queue}
---
Case: {name: an item cannot turn an object into a function, rules: [M11, G4], refused: {Named: [Ref], Imported: [Fn::ImportValue]}}
Probe:
  Named: {Fn::Map: [{"${x}": Secret}, {x: [Ref]}]}
  Imported: {Fn::Map: [{"${x}": secret}, {x: [Fn::ImportValue]}]}
---
Case: {name: a member cannot wait for its whole family, rules: [R4], errors: {Resources.Queue: [QueueA]}}
Resources:
  Queue: {Map: {x: [a]}, DependsOn: Queue, Type: AWS::SQS::Queue}
---
Case:
  name: a leading zero is refused in a key however it gets there
  rules: [K5]
  errors: {Resources.Defaulted: ["012345670123"], Resources.Subbed: ["012345670124"]}
Parameters: {Accounts: {Type: CommaDelimitedList, Default: 012345670123}}
Resources:
  Defaulted: {Map: {x: !Ref Accounts}, Type: AWS::SQS::Queue}
  Subbed: {Map: {x: [012345670124]}, MapOptions: {Key: !Sub "a${x}"}, Type: AWS::SQS::Queue}
---
Case: {name: outputs whose different conditions both hold are created together, rules: [F5], fails: [UrlA, UrlB, same]}
Conditions: {Is: {Map: {x: [a, b]}, Fn::Equals: [1, 1]}}
Outputs: {Url: {Map: {x: [a, b]}, Condition: Is.$x, Value: v, Export: {Name: same}}}
---
Case:
  name: a field of a local that a condition chooses stays live
  rules: [H1, M8, G6]
  fixed: []
  probe: {Memory: 128, Text: 128 MB}
  redeploy: [{parameters: {Stage: prod}, probe: {Memory: 512, Text: 512 MB}}]
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Size: !If [IsProd, {Memory: 512}, {Memory: 128}]}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe: {Memory: !GetAtt Size.Memory, Text: !Sub "${Size.Memory} MB"}
