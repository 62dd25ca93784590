Case:
  name: what is taken from a list of lists is rows
  rules: [H7, S4]
  fixed: []
  probe: {Written: [[a, b], [l1, l2]], Chosen: [[a, b], [c, d]]}
Parameters: {L: {Type: CommaDelimitedList, Default: "l1,l2"}}
Conditions: {C: !Equals [a, a]}
Probe:
  Written: {"Fn::Take": [2, [[a, b], !Ref L, [z]]]}
  Chosen: {"Fn::Take": [2, [[a, b], !If [C, [c, d], [e]]]]}
---
Case:
  name: taking from a schema's list of lists never cuts into a row
  rules: [H7, S4]
  type: AWS::CodeBuild::Project
  probe: {Triggers: {FilterGroups: [[{Type: e}, {Type: f}]]}}
Probe:
  Triggers:
    FilterGroups: {"Fn::Take": [1, {"Fn::Map": [!Ref g, {g: [[{Type: e}, {Type: f}], [{Type: g}]]}]}]}
---
Case:
  name: a taken member still brings its condition to what is made from it
  rules: [H7, F7]
  output: {Resources/AlarmA/Condition: IsOn, Resources/AlarmB: absent}
Conditions: {IsOn: !Equals [a, a]}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: IsOn, Type: AWS::SQS::Queue}
  Alarm: {Map: {q: {"Fn::Take": [1, !Ref Queue]}}, Type: Custom::Probe}
---
Case:
  name: a member that is named by its logical ID brings its condition to a collection, and none to DependsOn
  rules: [F7, R1, R4]
  output: {Resources/AlarmQueueA/Condition: IsMain, Resources/Last/DependsOn: [QueueA, Topic]}
Conditions: {IsMain: !Equals [!Ref "AWS::StackName", main]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Condition: IsMain, Type: AWS::SQS::Queue}
  Alarm: {Map: {q: [!Ref QueueA]}, Type: Custom::Probe}
  Last: {DependsOn: [!Ref QueueA, Topic], Type: Custom::Probe}
---
Case:
  name: one member that is written in a list is one item to every function
  rules: [F7, R3]
  fixed: []
  written: {Length: 2, Taken: [{Ref: QueueA}], Picked: {Ref: QueueA}}
Conditions: {IsMain: !Equals [!Ref "AWS::StackName", main]}
Resources:
  Queue: {Map: {x: [a]}, Condition: IsMain, Type: AWS::SQS::Queue}
Probe:
  Length: {"Fn::Length": [!Ref Queue.a, z]}
  Taken: {"Fn::Take": [1, [!Ref Queue.a, z]]}
  Picked: !Select [0, [!Ref Queue.a, z]]
---
Case:
  name: the branch that a collection does not take is not evaluated
  rules: [M6, G6]
  fixed: []
  probe: {Items: [a]}
Parameters: {L: {Type: CommaDelimitedList, Default: "l1,l2"}, Secret: {Type: String, NoEcho: true, Default: s}}
Conditions: {C: !Equals [a, a]}
Probe:
  Items:
    Fn::Map:
      - !Ref x
      - x: !If [C, [a], {"Fn::Map": [!Ref y, {y: [!Ref L, !Split [",", !Ref Secret]]}]}]
---
Case:
  name: a row that a parameter picks is a list
  rules: [S1, X1]
  probe: {Length: 3, Items: [z, a, b]}
  expect: {Outputs/Row/Value: "a,b"}
Parameters: {I: {Type: Number, Default: 0}}
Locals: {Rows: [[a, b], [c]], Pick: !Select [!Ref I, !Ref Rows]}
Probe: {Length: {"Fn::Length": [z, !Ref Pick]}, Items: [z, !Ref Pick]}
Outputs: {Row: {Value: !Ref Pick}}
---
Case:
  name: the name of an entry does not travel through a field or a default value
  rules: [M4, F3]
  expect: {Resources/: [FieldOne, DefaultOne]}
Mappings: {M: {k: {v: z}}}
Locals:
  Records: {"Fn::Map": [{N: !Ref x}, {x: {a: one}}, {Sorted: true}]}
  Found: {"Fn::Map": [!FindInMap [M, q, q, {DefaultValue: !Ref x}], {x: {a: one}}, {Sorted: true}]}
Resources:
  Field: {Map: {y: {"Fn::Map": [!GetAtt r.N, {r: !Ref Records}]}}, Type: Custom::Probe}
  Default: {Map: {y: !Ref Found}, Type: Custom::Probe}
---
Case:
  name: a key that a condition leaves out neither wins a merge nor hides a default
  rules: [M10, H4, M8]
  probe: {Kept: {a: 1}, Removed: {}, Defaulted: [d], Dropped: []}
Probe:
  Kept: {"Fn::Merge": [{a: 1}, {a: !If [false, 2, !Ref "AWS::NoValue"]}]}
  Removed: {"Fn::Merge": [{a: 1}, {a: !Ref "AWS::NoValue"}]}
  Defaulted: {"Fn::Map": [!GetAtt r.N, {r: [{N: !If [false, 1, !Ref "AWS::NoValue"]}]}, {Defaults: {r: {N: d}}}]}
  Dropped: {"Fn::Map": [!GetAtt r.N, {r: [{N: !If [false, 1, !Ref "AWS::NoValue"]}]}]}
---
Case:
  name: SAM is not given a choice that comes from reading a field
  rules: [S6, M8]
  type: AWS::Serverless::Function
  fixed: [Stage]
  written: {Layers: [a], VpcConfig: {SubnetIds: [s]}, Timeout: {"Fn::If": [IsProd, 1, 2]}}
Parameters: {Stage: {Type: String, Default: prod}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Locals:
  Size: !If [IsProd, {Layers: [a], Vpc: {SubnetIds: [s]}, Timeout: 1}, {Layers: [b], Vpc: {}, Timeout: 2}]
Probe: {Layers: !GetAtt Size.Layers, VpcConfig: !GetAtt Size.Vpc, Timeout: !GetAtt Size.Timeout}
---
Case: {name: zones mapped to themselves cannot meet a global list, rules: [X5, D2], type: "AWS::Serverless::Function", fails: [Globals, Layers]}
Globals: {Function: {Layers: [g]}}
Probe: {Layers: {"Fn::Map": [!Ref x, {x: !GetAZs ""}]}}
---
Case: {name: a global list of unknown length cannot meet one in a loop, rules: [X5], fails: [Globals, Layers]}
Globals: {Function: {Layers: !ImportValue layers}}
Resources:
  Fn::ForEach::Workers: [Id, [a], {"Worker${Id}": {Type: "AWS::Serverless::Function", Properties: {Layers: [b]}}}]
---
Case: {name: a parameter of the transform is fixed, rules: [G6, X2], fixed: [Separator], expect: {Outputs/Out/Value: a;b}}
Transform: {Name: ListExtensions, Parameters: {Delimiter: !Ref Separator}}
Parameters: {Separator: {Type: String, Default: ";"}}
Outputs: {Out: {Value: [a, b]}}
---
Case:
  name: a transform that is nearly ours stays, with a warning
  rules: [G3]
  output: {Transform: ListExtension}
  warnings: {Transform: [ListExtensions, W9222]}
Transform: ListExtension
---
Case:
  name: what would be invalid in one of CloudFormation's functions is refused
  rules: [R3, G7]
  refused:
    JoinOfText: [list, text]
    JoinOfMember: [list]
    JoinOfObjects: ["Fn::Join", object]
    ConcatOfItem: [list]
    SubVariables: ["Fn::Sub"]
    MissingKey: [Mappings.M, b]
    SpareInTextMap: ["Fn::Take"]
    StarInDeadBody: [Queue, list]
    EqualsInDeadBody: ["Fn::Equals"]
    PaddedFromPadded: [padded]
    EmptyAgainstNoValue: ["AWS::NoValue"]
Mappings: {M: {a: {k: v}}}
Locals: {Text: hello, Variables: {a: 1}, Empty: ""}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  JoinOfText: !Join [",", !Ref Text]
  JoinOfMember: !Join [",", !Ref Queue.a]
  JoinOfObjects: !Join [",", {"Fn::Map": [{a: !Ref x}, {x: [1]}]}]
  ConcatOfItem: {"Fn::Concat": [!Select [0, !GetAZs ""], [a]]}
  SubVariables: !Sub ["${a}", !Ref Variables]
  MissingKey: {"Fn::Map": [!FindInMap [M, !Ref x, k], {x: [a, b]}]}
  SpareInTextMap: {"Fn::Map": [!Sub ["s3:${x}", {d: !Ref Queue.a}], {x: !ImportValue a}]}
  StarInDeadBody: {"Fn::Map": [!Sub "${Queue.*.Arn}", {x: []}]}
  EqualsInDeadBody: {"Fn::Map": [!If [!Equals [1], a, b], {x: []}]}
  PaddedFromPadded: {"Fn::Map": [!Ref b, {a: [x], b: [y], c: [1, 2]}, {Zip: Longest, Defaults: {a: z, b: !Ref a}}]}
  EmptyAgainstNoValue: !If [!Equals [!Ref Empty, !Ref "AWS::NoValue"], a, b]
---
Case:
  name: a substituted delimiter or key becomes the literal that CloudFormation needs
  rules: [K1, G6]
  fixed: [P]
  written:
    Joined: {"Fn::Join": [p, [a, {Ref: Topic}]]}
    Found: [{"Fn::FindInMap": [M, p-a, k]}]
    Spare: [a]
    OnePart: [a]
Parameters: {P: {Type: String, Default: p}}
Mappings: {M: {p-a: {k: v}}}
Locals: {Separator: !Ref P}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Joined: !Join [!Ref Separator, [a, !Ref Topic]]
  Found: {"Fn::Map": [!FindInMap [M, !Ref x, k], {x: [!Sub "${P}-a"]}]}
  Spare: {"Fn::Map": [!Sub ["${x}", {unused: !Ref y}], {x: [a], y: []}, {Zip: Longest}]}
  OnePart: {"Fn::Map": [!Sub ["${x}"], {x: [a]}]}
---
Case:
  name: more conditions as values and as tests
  rules: [M10]
  probe: {Local: true, Spelled: [{Enabled: true}], Parameter: [a], Optional: [set, unset]}
Parameters: {Flag: {Type: String, Default: "true"}}
Conditions: {IsA: !Equals [a, a]}
Locals: {Named: !Condition IsA}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Local: !Ref Named
  Spelled: {"Fn::Map": [{Enabled: !Condition "Is${x}"}, {x: [A]}]}
  Parameter: {"Fn::Map": [!If [!Ref Flag, !Ref x, other], {x: [a]}]}
  Optional:
    Fn::Map:
      - !If [!Equals [!GetAtt r.Topic, !Ref "AWS::NoValue"], unset, set]
      - r: [{Topic: !Ref Topic}, {}]
      - Defaults: {r: {Topic: !Ref "AWS::NoValue"}}
---
Case: {name: our variable inside a policy's variable in a key, rules: [M11], probe: {Items: [{"${aws:PrincipalTag/a}": 1}]}}
Probe: {Items: {"Fn::Map": [{"${aws:PrincipalTag/${x}}": 1}, {x: [a]}]}}
---
Case:
  name: a fault is forgiven in a condition made from a member that is off, and with no need of inner parameters
  rules: [G7, F7]
  pin: false
  probe: {Size: 2}
  redeploy: [{parameters: {Other: a}, expect: {Resources/QueueA: absent}}]
  output: {Conditions/Never: {"Fn::Equals": ["true", "false"]}}
Parameters: {Other: {Type: String, Default: b}}
Locals: {Sizes: {b: 1}}
Conditions:
  Never: !Equals [a, b]
  IsOther: !Equals [!Ref Other, a]
  Big: {Map: {q: !Ref Queue}, "Fn::Equals": [!GetAtt "Sizes.${q}", 1]}
Resources:
  Queue: {Map: {x: [a]}, Condition: Never, Type: AWS::SQS::Queue}
Probe: {Size: !If [Never, !If [IsOther, !GetAtt Sizes.a, 1], 2]}
---
Case:
  name: an inner condition with no value is not asked for when an outer one is off
  rules: [G7, K1]
  written: {Size: 2}
Parameters: {Other: {Type: String}}
Locals: {Sizes: {b: 1}}
Conditions: {Never: !Equals [a, b], IsOther: !Equals [!Ref Other, a]}
Probe: {Size: !If [Never, !If [IsOther, !GetAtt Sizes.a, 1], 2]}
---
Case: {name: two written outputs export one name, rules: [F5], fails: [First, Second, shared]}
Outputs:
  First: {Value: a, Export: {Name: shared}}
  Second: {Value: b, Export: {Name: shared}}
---
Case: {name: plain exports that differ under other parameters are not judged, rules: [F5, G1], unchanged: true}
Parameters: {A: {Type: String, Default: n}, B: {Type: String, Default: n}}
Outputs:
  First: {Value: a, Export: {Name: !Ref A}}
  Second: {Value: b, Export: {Name: !Ref B}}
---
Case: {name: mapped text that has the delimiter cannot be exported, rules: [X6, D2], fails: [Subjects, Delimiter]}
Outputs: {Subjects: {Value: {"Fn::Map": [!Sub "CN=${x},O=us", {x: !ImportValue names}]}}}
---
Case: {name: text beside a dynamic reference is checked for the delimiter, rules: [X6], fails: [Mixed, Delimiter]}
Outputs: {Mixed: {Value: ["a,b{{resolve:ssm:x}}"]}}
---
Case:
  name: a known item in a branch is not damaged by a splice at deployment
  rules: [D3]
  exports: {more: "m,n"}
  probe: {Items: ["a<|>b", m, n]}
Parameters: {Odd: {Type: String, Default: "a<|>b"}}
Conditions: {IsStack: !Not [!Equals [!Ref "AWS::StackName", ""]]}
Probe: {Items: {"Fn::Concat": [[!If [IsStack, !Ref Odd, b]], !ImportValue more]}}
---
Case: {name: a picked member is a dependency, rules: [R4], output: {Resources/Last/DependsOn: QueueA}}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Last: {DependsOn: !Select [0, !Ref Queue], Type: Custom::Probe}
---
Case: {name: a dependency from an item must be a logical ID, rules: [R4], fails: [DependsOn, bad name]}
Resources:
  Queue: {Map: {x: [bad name]}, DependsOn: !Ref x, Type: AWS::SQS::Queue}
---
Case: {name: a batch of none is refused in a family with no members, rules: [F8], fails: [BatchSize, "0"]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: []}, MapOptions: {BatchSize: 0}, Type: AWS::SQS::Queue}
---
Case: {name: emptied globals are left out, rules: [F6], output: {Globals: absent}}
Locals: {Nothing: !Ref "AWS::NoValue"}
Globals: {Function: !Ref Nothing}
---
Case:
  name: a loop's identifier does not capture a variable that we name
  rules: [G2, G4]
  shows: ['{"Fn::Sub":["${Id2}",{"Id2":{"Fn::ImportValue":"a"}}]}']
Locals: {Id_: !ImportValue a}
Resources:
  Fn::ForEach::Queues: [Id, [a], {"Queue${Id}": {Type: "Custom::Probe", Properties: {Name: !Sub "${Id_}"}}}]
---
Case: {name: a choice whose condition a loop names cannot be spliced, rules: [G2, S1], fails: [Items, "Fn::If"]}
Resources:
  Fn::ForEach::Queues:
    - Id
    - [a]
    - Queue${Id}: {Type: "Custom::Probe", Properties: {Items: {"Fn::Concat": [!If [!Sub "Is${Id}", [a], []], [b]]}}}
---
Case:
  name: families that give their own IDs are searched without inventing a cycle
  rules: [F4, F7, R1]
  output: {Resources/: [QueueA], Conditions/: [One, Two, Three, BigA]}
Conditions:
  Alpha: {Map: {x: [a]}, MapOptions: {LogicalId: One, Where: Two}, "Fn::Equals": [a, a]}
  Beta: {Map: {q: !Ref Queue}, MapOptions: {LogicalId: !Sub "Big${q::Id}"}, "Fn::Equals": [a, a]}
  Gamma: {Map: {x: [a]}, MapOptions: {LogicalId: Three, Where: One}, "Fn::Equals": [a, a]}
  Omega: {Map: {x: [a]}, MapOptions: {LogicalId: Two}, "Fn::Equals": [a, a]}
Resources:
  Queue: {Map: {x: [a]}, MapOptions: {Where: Three}, Type: AWS::SQS::Queue}
---
Case:
  name: many families that give their own IDs can each name a resource that SAM adds
  rules: [F4, F7, L3]
  output: {Resources/: [A, B, C, D, E, F, G, H, I, J, K, L]}
Conditions: {Always: !Equals [a, a]}
Locals: {Roles: [!Ref WorkerRole]}
Resources:
  A1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: A}, Type: Custom::Probe}
  B1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: B}, Type: Custom::Probe}
  C1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: C}, Type: Custom::Probe}
  D1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: D}, Type: Custom::Probe}
  E1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: E}, Type: Custom::Probe}
  F1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: F}, Type: Custom::Probe}
  G1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: G}, Type: Custom::Probe}
  H1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: H}, Type: Custom::Probe}
  I1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: I}, Type: Custom::Probe}
  J1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: J}, Type: Custom::Probe}
  K1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: K}, Type: Custom::Probe}
  L1: {Map: {x: !Ref Roles}, MapOptions: {LogicalId: L}, Type: Custom::Probe}
---
Case: {name: a family of conditions that filters by its own member is a cycle, rules: [F7], fails: [cycle, Is, IsA]}
Conditions:
  Is: {Map: {x: [a, b]}, MapOptions: {Where: IsA}, "Fn::Equals": [a, a]}
---
Case: {name: a large product may be filtered by a long list, rules: [L3, H5], probe: {Items: [7-7]}}
Locals: {Wanted: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, 7-7]}
Probe:
  Items:
    Fn::Map:
      - !Sub "${a}-${b}"
      - [{a: {"Fn::Range": 316}}, {b: {"Fn::Range": 316}}]
      - Where: {"Fn::Contains": [!Ref Wanted, !Sub "${a}-${b}"]}
---
Case: {name: a large product of computed records may be filtered, rules: [L3], probe: {Count: 316}}
Probe:
  Count:
    Fn::Length:
      Fn::Map:
        - !Ref a
        - - a: {"Fn::Range": 316}
          - b: {"Fn::Map": [{Key: !Sub "k${i}", N: !Ref i}, {i: {"Fn::Range": 316}}]}
        - Where: !Equals [!Ref a, !GetAtt b.N]
---
Case:
  name: a family with its key forgotten is refused where the schema takes one value
  rules: [R3]
  errors: {Resources.Subscription.Properties.TopicArn: [TopicArn, list, key]}
Resources:
  Topic: {Map: {x: [a, b]}, Type: AWS::SNS::Topic}
  Subscription: {Type: AWS::SNS::Subscription, Properties: {TopicArn: !Ref Topic, FilterPolicy: {Topics: !Ref Topic}}}
---
Case:
  name: a variable that we name does not capture a name in the text
  rules: [G4, M2]
  exports: {other: imported}
  probe: {Text: <Topic> imported}
Locals: {Topic_: !ImportValue other}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe: {Text: !Sub "${Topic} ${Topic_}"}
---
Case:
  name: an operand that is never reached cannot fail on a value
  rules: [G7, M9]
  probe: {All: [a], Any: [a, b]}
Locals: {Rows: [{Key: a, Kind: tcp, Port: 1}, {Key: b, Kind: icmp}]}
Probe:
  All: {"Fn::Map": [!GetAtt r.Key, {r: !Ref Rows}, {Where: !And [!Equals [!GetAtt r.Kind, tcp], !Equals [!GetAtt r.Port, 1]]}]}
  Any: {"Fn::Map": [!GetAtt r.Key, {r: !Ref Rows}, {Where: !Or [!Equals [!GetAtt r.Kind, icmp], !Equals [!GetAtt r.Port, 1]]}]}
---
Case: {name: an operand that is reached fails on its value, rules: [G7, M9], fails: [Port, b]}
Locals: {Rows: [{Key: b, Kind: tcp}]}
Probe:
  All: {"Fn::Map": [!GetAtt r.Key, {r: !Ref Rows}, {Where: !And [!Equals [!GetAtt r.Kind, tcp], !Equals [!GetAtt r.Port, 1]]}]}
---
Case:
  name: a condition by name may be a record's field, and no value may be the first operand
  rules: [M9, M10]
  probe: {Kept: [a], Set: [set, unset]}
Conditions: {Yes1: !Equals [a, a], No1: !Equals [a, b]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Kept: {"Fn::Map": [!GetAtt r.Key, {r: [{Key: a, When: !Condition Yes1}, {Key: b, When: !Condition No1}]}, {Where: !GetAtt r.When}]}
  Set: {"Fn::Map": [!If [!Equals [!Ref "AWS::NoValue", !GetAtt r.T], unset, set], {r: [{T: !Ref Topic}, {T: !Ref "AWS::NoValue"}]}]}
---
Case: {name: another object is no condition, rules: [M9], fails: [condition, object]}
Conditions: {Yes1: !Equals [a, a]}
Probe: {Kept: {"Fn::Map": [a, {r: [{When: {Other: Yes1}}]}, {Where: !GetAtt r.When}]}}
---
Case:
  name: forms that a careful person would write
  rules: [R4, H7]
  output: {Resources/Listed/DependsOn: [QueueA], Resources/Bare/DependsOn: QueueA}
  written: {First: [{"Fn::Select": [0, {"Fn::GetAZs": ""}]}]}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
  Listed: {DependsOn: [Queue], Type: Custom::Probe}
  Bare: {DependsOn: Queue, Type: Custom::Probe}
Probe: {First: {"Fn::Take": [1, !GetAZs ""]}}
---
Case: {name: a choice of dependencies that cannot be made says why, rules: [R4, L1], fails: ["takes no function", IsMain]}
Conditions: {IsMain: !Equals [!Ref "AWS::StackName", main]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Last: {DependsOn: [!If [IsMain, Topic, !Ref "AWS::NoValue"]], Type: Custom::Probe}
---
Case:
  name: a plain comparison of lists is left alone beside our syntax
  rules: [G1, G2]
  output: {Conditions/IsA: {"Fn::And": [{"Fn::Equals": [[a], {Ref: L}]}, {"Fn::Equals": [a, a]}]}}
Parameters: {L: {Type: CommaDelimitedList, Default: a}}
Conditions: {Is: {Map: {x: [a]}, "Fn::And": [!Equals [[a], !Ref L], !Equals [!Ref x, a]]}}
---
Case: {name: text is not declared a list, rules: [X2], fails: [Delimiter, text]}
Outputs: {Out: {Value: !Sub "${AWS::StackName}", Delimiter: ";"}}
---
Case: {name: a comma is refused for a nested stack under any condition, rules: [X7], fails: [Names, comma]}
Conditions: {IsMain: !Equals [!Ref "AWS::StackName", main]}
Resources:
  Child: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {Names: [c, !If [IsMain, ["a,b"], []]]}}}
---
Case:
  name: families that name one another's members by their own IDs carry the condition down the chain
  rules: [F4, F7]
  output: {Resources/Middle/Condition: IsMain, Resources/Last/Condition: IsMain, Resources/Other/Condition: absent}
Conditions: {IsMain: !Equals [!Ref "AWS::StackName", main]}
Resources:
  A: {Map: {x: [!Ref Middle]}, MapOptions: {LogicalId: Last}, Type: Custom::Probe}
  B: {Map: {x: [!Ref First]}, MapOptions: {LogicalId: Middle}, Type: Custom::Probe}
  C: {Map: {x: [!Ref WorkerRole]}, MapOptions: {LogicalId: Other}, Type: Custom::Probe}
  Z: {Map: {x: [a]}, MapOptions: {LogicalId: First}, Condition: IsMain, Type: Custom::Probe}
---
Case:
  name: what has no type that we can see is taken for the list that it is used as
  rules: [D1, H7, G2]
  written:
    Attribute: [{"Fn::Select": [0, {"Fn::GetAtt": [Mine, Names]}]}]
    Function: [{"Fn::Select": [0, {"Fn::Other": a}]}]
Resources:
  Mine: {Type: Custom::Probe}
Probe:
  Attribute: {"Fn::Take": [1, !GetAtt Mine.Names]}
  Function: {"Fn::Take": [1, {"Fn::Other": a}]}
---
Case:
  name: more things that are refused by name
  rules: [M6, M7, R1, R2, H5, H4]
  refused:
    TextAttribute: [list, text]
    TextFunction: [list, text]
    KeyAlone: [attribute]
    ContainsText: [list, text]
    Sorted: [Sorted, "`true`"]
    EmptySegment: [empty]
    TakenForMerge: [Sorted]
    CountedInMerge: [Sorted]
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  TextAttribute: {"Fn::Take": [1, !GetAtt Queue.a.Arn]}
  TextFunction: {"Fn::Take": [1, !Base64 a]}
  KeyAlone: !GetAtt Queue.a
  ContainsText: {"Fn::Map": [{"Fn::Contains": [a, !Ref x]}, {x: []}]}
  Sorted: {"Fn::Map": [a, {x: [a]}, {Sorted: maybe}]}
  EmptySegment: !GetAtt Queue..Arn
  TakenForMerge: {"Fn::Merge": {"Fn::Take": [1, {"Fn::Map": [{k: !Ref x}, {x: {b: 1, a: 2}}]}]}}
  CountedInMerge: {"Fn::Merge": [{"Fn::Map": [{"k${i}": 1}, {i: {"Fn::Map": [!Ref x, {x: {b: 1, a: 2}}]}}]}]}
---
Case:
  name: a written star means every member even where a key is a star
  rules: [R1, R3]
  probe: {All: [<Rule684888C0>, <RuleA>], One: [<Rule684888C0>]}
Resources:
  Rule: {Map: {x: ["*", a]}, Type: Custom::Probe}
Probe: {All: !Ref Rule.*, One: {"Fn::Map": [!Ref Rule.$x, {x: ["*"]}]}}
---
Case:
  name: a mapping's value may be a record
  rules: [M8, K1]
  probe: {Ports: [80]}
Mappings: {M: {web: {Listener: {Port: 80}}}}
Probe: {Ports: {"Fn::Map": [!GetAtt r.Port, {r: [!FindInMap [M, web, Listener]]}]}}
---
Case: {name: a mapping that an include may add to is not known to hold lists, rules: [X1, K2], unchanged: true}
Mappings:
  M: {a: {k: [x]}, "Fn::Transform": {Name: "AWS::Include", Parameters: {Location: "s3://bucket/m.yaml"}}}
Outputs: {Out: {Value: !FindInMap [M, a, k]}}
---
Case:
  name: a variable that is a serverless member keeps what SAM adds to its name
  rules: [R1, F7]
  written: {Aliases: [{Ref: WorkerA.Alias}]}
Resources:
  Worker: {Map: {x: [a]}, Type: AWS::Serverless::Function}
Probe: {Aliases: {"Fn::Map": [!Ref w.Alias, {w: !Ref Worker}]}}
---
Case:
  name: SAM is given written lists in a serverless resource's other attributes
  rules: [S6]
  output: {Resources/Worker/Connectors/Read/Permissions: [Read, Write]}
Conditions: {Always: !Equals [a, a]}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Connectors: {Read: {Permissions: {"Fn::Concat": [[Read], !If [Always, [Write], []]]}}}
---
Case: {name: a loop in a policy and a choice that a later transform makes are left alone, rules: [S5, G1], unchanged: true}
Parameters: {Which: {Type: String, Default: Always}}
Conditions: {Always: !Equals [a, a]}
Resources:
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: !If [!Ref Which, a, b]
      PolicyDocument:
        Statement:
          - Condition:
              Fn::ForEach::Keys: [Key, [a], {"${Key}": [!If [Always, [a], [b]]]}]
---
Case:
  name: a loop's identifier hides a parameter, in a Ref and in a Sub
  rules: [G2]
  errors:
    Resources.Fn::ForEach::Queues[2].Queue${Name}.Properties.ByRef.Fn::If[0]: [Name, later transform]
    Resources.Fn::ForEach::Queues[2].Queue${Name}.Properties.BySub.Fn::If[0]: ["Fn::Sub"]
Parameters: {Name: {Type: String, Default: a}}
Resources:
  Fn::ForEach::Queues:
    - Name
    - [a, b]
    - Queue${Name}:
        Type: Custom::Probe
        Properties:
          ByRef: !If [!Equals [!Ref Name, a], 1, 2]
          BySub: !If [!Equals [!Sub "${Name}", a], 1, 2]
---
Case: {name: a Sub whose own variable hides ours is left as written, rules: [M2], written: {Items: [{"Fn::Sub": ["${x}", {x: own}]}]}}
Probe: {Items: {"Fn::Map": [!Sub ["${x}", {x: own}], {x: [a]}]}}
---
Case: {name: a variable that is never closed is refused, rules: [M2], refused: {Last: [never closed], Around: [never closed]}}
Probe:
  Last: {"Fn::Map": [!Sub "a-${x", {x: [a]}]}
  Around: {"Fn::Map": [!Sub "${x}-${a ${b}", {x: [a]}]}
---
Case: {name: an include among the resources passes through, rules: [G1, G2], unchanged: true}
Resources:
  Fn::Transform: {Name: "AWS::Include", Parameters: {Location: "s3://bucket/more.yaml"}}
  Unfinished:
---
Case:
  name: CloudFormation's functions are computed over spliced lists as it would compute them
  rules: [K1, S1, S5, F7]
  fixed: [L]
  probe: {Joined: [a-b-z], Shifted: [z], Loose: [l1, l2], Members: [a-z], Picked: z, Counted: 1}
Parameters: {L: {Type: CommaDelimitedList, Default: "l1,l2"}}
Conditions: {Always: !Equals [a, a], Never: !Equals [a, b], Is: {Map: {x: [a, b]}, "Fn::Equals": [!Ref x, a]}}
Locals: {Optional: [!If [Never, a, !Ref "AWS::NoValue"], z]}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: Is.$x, Type: AWS::SQS::Queue}
Probe:
  Joined: {"Fn::Map": [!Ref "x::Key", {x: [!Join ["-", [!If [Always, [a, b], [c]], z]]]}]}
  Shifted: {"Fn::Map": [!Ref "x::Key", {x: [!Select [0, [!If [Never, a, !Ref "AWS::NoValue"], z]]]}]}
  Loose: {"Fn::Map": [!Ref x, {x: !Select [1, [!If [Always, [a, b], [c]], !Ref L]]}]}
  Members: {"Fn::Map": [!Ref "x::Key", {x: [!Join ["-", [{"Fn::Map": [!Ref "q::Key", {q: !Ref Queue}]}, z]]]}]}
  Picked: !Select [0, !Ref Optional]
  Counted: {"Fn::Length": !Ref Optional}
---
Case:
  name: lists in a local and in a body's branch are spliced in a custom resource
  rules: [S1, S5]
  probe: {Record: {Names: [z, l1, l2]}, Branch: [a, l1, l2]}
Parameters: {L: {Type: CommaDelimitedList, Default: "l1,l2"}}
Conditions: {Always: !Equals [a, a]}
Locals: {Settings: {Names: [z, !Ref L]}}
Probe:
  Record: !Ref Settings
  Branch: {"Fn::Map": [!If [Always, [!Ref x, !Ref L], []], {x: [a]}]}
---
Case: {name: a member may depend on a whole family by Ref, rules: [R3, R4], output: {Resources/PolicyP/DependsOn: [QueueA, QueueB]}}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Policy: {Map: {x: [p]}, DependsOn: !Ref Queue, Type: Custom::Probe}
