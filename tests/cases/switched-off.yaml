Case:
  name: what is switched off cannot fail on a value
  rules: [G7]
  expect: {Resources/: [R], Resources/R/Properties/Items: [none], Outputs/: []}
Parameters: {Stage: {Type: String, Default: dev}}
Mappings: {Replicas: {prod: {Names: [a, b]}}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Replica: {Condition: IsProd, Map: {x: !FindInMap [Replicas, !Ref Stage, Names]}, Type: AWS::SQS::Queue}
  R:
    Type: Custom::Probe
    Properties:
      Items: !If [IsProd, {"Fn::Map": [!Ref x, {x: !FindInMap [Replicas, !Ref Stage, Names]}]}, [none]]
Outputs:
  Replicas: {Condition: IsProd, Value: !Ref Replica, Export: {Name: replicas}}
---
Case: {name: syntax is checked in a body that never runs, rules: [G7], fails: [Queue, Tags, "Fn::Map"]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: []}, Type: AWS::SQS::Queue, Properties: {Tags: {"Fn::Map": oops}}}
---
Case:
  name: a resource that is switched off loses only the property at fault
  rules: [G7]
  pin: false
  output: {Resources/First/Properties: {Name: kept}}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/: [R]}}]
  expect: {Resources/: [R], Resources/R/Properties: {Of: none, Text: none}}
Parameters: {Stage: {Type: String, Default: dev}}
Mappings: {Replicas: {prod: {Names: [a, b]}}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  R: {Type: Custom::Probe, Properties: {Of: !If [IsProd, !Ref Second, none], Text: !If [IsProd, !Sub "${First.Arn}", none]}}
  Second: {Condition: IsProd, DependsOn: First, Type: Custom::Probe}
  First:
    Condition: IsProd
    Type: Custom::Probe
    Properties: {Name: kept, Items: {"Fn::Map": [!Ref x, {x: !FindInMap [Replicas, !Ref Stage, Names]}]}}
---
Case:
  name: every fault of value is forgiven in a branch that is off
  rules: [G7]
  fixed: [Stage]
  written: {Mapping: other, Field: other, Member: other, Index: other, Lengths: other, Take: other, Local: other}
Parameters: {Stage: {Type: String, Default: dev}}
Mappings: {M: {prod: {Names: [a]}}}
Locals: {Sizes: {prod: 1}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Mapping: !If [IsProd, {Fn::Map: [!Ref x, {x: !FindInMap [M, !Ref Stage, Names]}]}, other]
  Field: !If [IsProd, {Fn::Map: [!GetAtt x.Port, {x: [{Name: a}]}]}, other]
  Member: !If [IsProd, !Ref Queue.b, other]
  Index: !If [IsProd, {Fn::Range: !Select [2, [1, 2]]}, other]
  Lengths: !If [IsProd, {Fn::Map: [!Ref x, {x: [a], y: [b, c]}]}, other]
  Take: !If [IsProd, {Fn::Take: [2, [a]]}, other]
  Local: !If [IsProd, !GetAtt "Sizes.${Stage}", other]
---
Case:
  name: every fault of value is reported in a branch that is on
  rules: [G7]
  refused: {Mapping: [dev], Field: [Port], Member: [missing], Index: ["2"], Lengths: ["1", "2"], Take: ["1", "2"]}
Parameters: {Stage: {Type: String, Default: dev}}
Mappings: {M: {prod: {Names: [a]}}}
Conditions: {IsDev: !Equals [!Ref Stage, dev]}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Mapping: !If [IsDev, {Fn::Map: [!Ref x, {x: !FindInMap [M, !Ref Stage, Names]}]}, other]
  Field: !If [IsDev, {Fn::Map: [!GetAtt x.Port, {x: [{Name: a}]}]}, other]
  Member: !If [IsDev, !Ref Queue.missing, other]
  Index: !If [IsDev, {Fn::Range: !Select [2, [1, 2]]}, other]
  Lengths: !If [IsDev, {Fn::Map: [!Ref x, {x: [a], y: [b, c]}]}, other]
  Take: !If [IsDev, {Fn::Take: [2, [a]]}, other]
---
Case:
  name: the second branch is off when the condition holds
  rules: [G7]
  pin: false
  probe: {Items: [none], Witness: dev}
  redeploy: [{parameters: {Stage: prod}, probe: {Items: [none], Witness: dev}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsDev: !Equals [!Ref Stage, dev]}
Probe:
  Items: !If [IsDev, [none], {Fn::Take: [2, [a]]}]
  Witness: !If [IsDev, dev, other]
---
Case:
  name: a condition that is not known forgives nothing
  rules: [G7]
  errors: {Resources.Probe.Properties.Items: [], Resources.Queue: [], Outputs.Out: []}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Queue: {Condition: IsMain, Map: {x: {Fn::Take: [2, [a]]}}, Type: AWS::SQS::Queue}
Probe: {Items: !If [IsMain, {Fn::Take: [2, [a]]}, []]}
Outputs: {Out: {Condition: IsMain, Value: {Fn::Take: [2, [a]]}}}
---
Case: {name: a condition whose parameter has no value forgives nothing, rules: [G7, K1], refused: {Items: []}}
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe:
  Items: !If [IsProd, {Fn::Take: [2, [a]]}, []]
---
Case:
  name: other faults are reported even where they are off
  rules: [G7]
  refused: {Syntax: [Fn::Range], Option: [Zipp], Text: [Fn::Split], Unknown: [Fn::Take], Keys: [same], InPlace: [Fn::Take]}
Conditions: {Never: !Equals [a, b]}
Probe:
  Syntax: !If [Never, {Fn::Range: [1, 2, 3]}, other]
  Option: !If [Never, {Fn::Map: [a, {x: [a]}, {Zipp: Longest}]}, other]
  Text: !If [Never, {Fn::Map: [a, {x: "a,b"}]}, other]
  Unknown: !If [Never, {Fn::Map: [{Zone: !Ref x}, {x: !GetAZs ""}]}, other]
  Keys: !If [Never, {Fn::Map: [{"${x}": 1, same: 2}, {x: [same]}]}, other]
  InPlace: !If [false, {Fn::Take: [1]}, other]
---
Case: {name: a repeated key is reported in a family that is off, rules: [G7, F2], errors: {Resources.Queue: [twice]}}
Conditions: {Never: !Equals [a, b]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Condition: Never, Map: {x: [twice, twice]}, Type: AWS::SQS::Queue}
---
Case:
  name: syntax is checked where nothing is mapped
  rules: [G7]
  refused: {Arguments: [Fn::Take], Option: [Wher], Name: [1st], Filtered: [Fn::Merge], Suffix: [Idx]}
Probe:
  Arguments: {Fn::Map: [{Fn::Take: [1]}, {x: []}]}
  Option: {Fn::Map: [{Fn::Map: [a, {y: [b]}, {Wher: true}]}, {x: []}]}
  Name: {Fn::Map: [{Fn::Map: [a, {1st: [b]}]}, {x: []}]}
  Filtered: {Fn::Map: [{Fn::Merge: text}, {x: [a]}, {Where: false}]}
  Suffix: {Fn::Map: [!Sub "${x::Idx}", {x: []}]}
---
Case:
  name: with no fault the condition stays live
  rules: [G7, G6]
  fixed: []
  expect: {Resources/: [Probe], Resources/Probe/Properties/Items: []}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/: [Probe, QueueA], Resources/Probe/Properties/Items: [a]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Queue: {Condition: IsProd, Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe: {Items: !If [IsProd, {Fn::Take: [1, [a]]}, []]}
---
Case:
  name: the constant holds for all that use the condition
  rules: [G7, G8]
  pin: false
  fixed: [Stage]
  expect: {Resources/: [Cheap], Outputs/: []}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/: [Cheap], Outputs/: []}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod], IsCheap: !Not [!Condition IsProd]}
Resources:
  Cheap: {Condition: IsCheap, Type: AWS::SNS::Topic}
  Costly: {Condition: IsProd, Type: AWS::SNS::Topic}
Outputs:
  Faulty: {Condition: IsProd, Value: {Fn::Take: [2, [a]]}}
  Sound: {Condition: IsProd, Value: !Ref Costly}
---
Case:
  name: a parameter that switched a fault off is pinned
  rules: [G7, P1]
  probe: {Items: []}
  redeploy: [{parameters: {Stage: prod}, stopped: [Stage]}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe: {Items: !If [IsProd, {Fn::Take: [2, [a]]}, []]}
---
Case:
  name: a resource that is off loses the attribute or top-level property at fault
  rules: [G7]
  output:
    Resources/Spare: {Type: Custom::Probe, Condition: Never, UpdateReplacePolicy: Retain, Properties: {Kept: {Ref: QueueA}}}
Locals: {Policies: {prod: Retain}}
Conditions: {Never: !Equals [a, b]}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
  Spare:
    Type: Custom::Probe
    Condition: Never
    DependsOn: Queue.b
    DeletionPolicy: !GetAtt Policies.dev
    UpdateReplacePolicy: !GetAtt Policies.prod
    Metadata: {Of: !Ref Queue.b, Note: sound}
    Properties:
      Kept: !Ref Queue.a
      Lost: {Sound: 1, Deep: [{Of: !Ref Queue.b}]}
---
Case:
  name: a member's own condition forgives that member alone
  rules: [G7, M8]
  pin: false
  output: {Resources/RuleDb/Properties: {Name: db}, Outputs/: [PortWeb]}
  expect: {Resources/: [RuleWeb], Resources/RuleWeb/Properties: {Name: web, Port: 80}}
  redeploy:
    - {parameters: {Wanted: db}, expect: {Resources/: []}}
Parameters: {Wanted: {Type: String, Default: web}}
Locals: {Rules: {web: {Port: 80}, db: {}}}
Conditions: {Is: {Map: {x: !Ref Rules}, Fn::Equals: [!Ref Wanted, !Ref x::Key]}}
Resources:
  Rule: {Map: {x: !Ref Rules}, Condition: Is.$x, Type: Custom::Probe, Properties: {Name: !Ref x::Key, Port: !GetAtt x.Port}}
Outputs:
  Port: {Map: {x: !Ref Rules}, Condition: Is.$x, Value: !GetAtt x.Port}
---
Case:
  name: a condition taken from a member forgives too
  rules: [G7, F7]
  pin: false
  expect: {Resources/: [Probe]}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/: [Probe]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Limits: {}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Queue: {Map: {x: [a]}, Condition: IsProd, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: !Ref Queue}, Type: Custom::Probe, Properties: {Limit: !GetAtt Limits.$x}}
Probe: {Limits: {Fn::Map: [!GetAtt Limits.$x, {x: !Ref Queue}]}}
---
Case:
  name: any enclosing condition may be the one that is off
  rules: [G7]
  probe: {Outer: none, Inner: inner, Spliced: [a, z]}
  expect: {Resources/: [Probe]}
Locals: {Short: [a]}
Conditions: {Never: !Equals [a, b], IsOurs: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Spare: {Condition: Never, Type: Custom::Probe, Properties: {Items: !If [IsOurs, {Fn::Take: [2, [a]]}, []]}}
Probe:
  Outer: !If [Never, !If [IsOurs, {Fn::Take: [2, [a]]}, inner], none]
  Inner: !If [IsOurs, !If [Never, {Fn::Take: [2, [a]]}, inner], none]
  Spliced: [a, !If [Never, {Fn::Take: [2, !Ref Short]}, []], z]
---
Case:
  name: a local that is faulty only where it is off
  rules: [G7, H1]
  expect: {Resources/: [Probe], Resources/Probe/Properties: {First: none, All: []}}
  output: {Outputs: absent}
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Table: {prod: [a, b]}, Names: !GetAtt "Table.${Stage}"}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Replica: {Condition: IsProd, Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: !Ref Replica}, Type: Custom::Probe}
Probe: {First: !If [IsProd, !Ref Replica.a, none], All: !Ref Replica.*}
Outputs:
  Name: {Condition: IsProd, Map: {x: !Ref Names}, Value: !Ref x}
---
Case: {name: a faulty local is reported where it is also on, rules: [G7, H1], fails: [dev, prod]}
Locals: {Table: {prod: [a, b]}, Names: !GetAtt Table.dev}
Conditions: {Never: !Equals [a, b]}
Resources:
  Asleep: {Condition: Never, Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
  Awake: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
  Topic: {Type: AWS::SNS::Topic}
---
Case:
  name: a fault in an option empties a family that is off
  rules: [G7]
  output: {Resources/: [Topic]}
Conditions: {Never: !Equals [a, b]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  ByKey: {Condition: Never, Map: {x: [{Name: a}, {}]}, MapOptions: {Key: !GetAtt x.Name}, Type: AWS::SQS::Queue}
  ByLength: {Condition: Never, Map: {x: [a], y: []}, MapOptions: {Key: !Ref x}, Type: AWS::SQS::Queue}
---
Case:
  name: a condition that is off forgives a fault in Globals
  rules: [G7, S6]
  output: {Globals/Function: {Timeout: 3, Layers: [base]}}
Locals: {Sizes: {}}
Conditions: {Never: !Equals [a, b]}
Globals:
  Function:
    Timeout: !If [Never, !GetAtt Sizes.Timeout, 3]
    Layers: [base, !If [Never, {Fn::Take: [2, [a]]}, []]]
