Case:
  name: references to one member, before it is declared
  rules: [R1, R2, R4]
  expect:
    Resources/PolicyB2/DependsOn: [QueueB2, Topic]
    Resources/PolicyB2/Properties:
      {Url: <QueueB2>, Arn: <QueueB2.Arn>, Deep: <QueueB2.Endpoint.Address>, Text: <QueueB2> <QueueB2.Arn> <QueueA1.Arn>}
    Resources/Last/DependsOn: [QueueA1, QueueB2]
    Resources/Last/Properties: {Fixed: <QueueA1.Arn>, Deep: [<QueueA1.Endpoint.Address>, <QueueB2.Endpoint.Address>]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Policy:
    Map: {x: [a-1, b-2]}
    DependsOn: [Topic, "Queue.${x}"]
    Type: Custom::Probe
    Properties:
      Url: !Ref Queue.${x}
      Arn: {"Fn::GetAtt": "Queue.${x}.Arn"}
      Deep: !GetAtt Queue.${x}.Endpoint.Address
      Text: !Sub "${Queue.${x}} ${Queue.$x.Arn} ${Queue.a-1.Arn}"
  Queue: {Map: {x: [a-1, b-2]}, Type: Custom::Probe}
  Last:
    DependsOn: Queue
    Type: Custom::Probe
    Properties:
      Fixed: !GetAtt Queue.a-1.Arn
      Deep: !GetAtt Queue.*.Endpoint.Address
---
Case:
  name: keys with dots, and computed ordinary names
  rules: [R1, R2]
  expect:
    Resources/R/Properties:
      {Short: <ZoneAB2E7336DC.Id>, Long: <ZoneABC845E3044.Id>, Each: [<ZoneAB2E7336DC.c.Id>], Plain: [<TopicA>, <TopicA.Arn>]}
Resources:
  TopicA: {Type: AWS::SNS::Topic}
  Zone: {Map: {x: [a.b, a.b.c]}, Type: Custom::Probe}
  R:
    Type: Custom::Probe
    Properties:
      Short: !GetAtt Zone.a.b.Id
      Long: !GetAtt Zone.a.b.c.Id
      Each: {"Fn::Map": [!GetAtt "Zone.${x}.c.Id", {x: [a.b]}]}
      Plain:
        - Fn::Map: [!Ref "Topic${x}", {x: [A]}]
        - Fn::Map: [{"Fn::GetAtt": [!Sub "Topic${x}", Arn]}, {x: [A]}]
---
Case:
  name: a collected list follows its condition at deploy time
  rules: [R3]
  parameters: {Enabled: "true"}
  expect: {Resources/R/Properties/All: [first, <QueueA>, <QueueB>]}
  redeploy: [{parameters: {Enabled: "false"}, expect: {Resources/R/Properties/All: [first]}}]
Parameters: {Enabled: {Type: String}}
Conditions: {IsOn: !Equals [!Ref Enabled, true]}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: IsOn, Type: AWS::SQS::Queue}
  R: {Type: Custom::Probe, Properties: {All: [first, !Ref Queue]}}
---
Case: {name: a mistyped key, rules: [R1, L1], fails: [Outputs, ordrs, orders, refunds]}
Resources:
  Queue: {Map: {x: [orders, refunds]}, Type: AWS::SQS::Queue}
Outputs: {Arn: {Value: !GetAtt Queue.ordrs.Arn}}
---
Case: {name: a family where text is needed, rules: [R3], fails: [Queue, list]}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
Outputs: {Url: {Value: !Sub "at ${Queue}"}}
---
Case: {name: a forgotten key does not grant every member, rules: [R3], fails: [Policy, "Queue.*", "Queue.${x}"]}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Policy: {Map: {x: [a, b]}, Type: AWS::SQS::QueuePolicy, Properties: {Queues: [!Ref Queue]}}
---
Case:
  name: every member, asked for inside a body
  rules: [R3, R4]
  expect: {Resources/PolicyP: {Type: "AWS::SQS::QueuePolicy", DependsOn: [QueueA, QueueB], Properties: {Queues: [<QueueA>, <QueueB>]}}}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Policy: {Map: {x: [p]}, DependsOn: Queue, Type: AWS::SQS::QueuePolicy, Properties: {Queues: [!Ref Queue.*]}}
---
Case:
  name: what SAM makes for a member can be named
  rules: [R1, R2, G2]
  output:
    Resources/: [WorkersOrderSync]
    Outputs/Alias/Value: {Ref: WorkersOrderSync.Alias}
    Outputs/RoleOrderSync/Value: {"Fn::GetAtt": [WorkersOrderSyncRole, Arn]}
Transform: [ListExtensions, AWS::Serverless-2016-10-31]
Resources:
  Workers:
    Map: {x: [order-sync]}
    Type: AWS::Serverless::Function
    Properties: {Runtime: python3.13, Handler: index.run, InlineCode: pass, AutoPublishAlias: live}
Outputs:
  Alias: {Value: !Ref Workers.order-sync.Alias}
  Role: {Map: {x: [order-sync]}, Value: !GetAtt "Workers${x::Id}Role.Arn"}
---
Case:
  name: a dependency under a condition
  rules: [R4]
  parameters: {Stage: prod}
  expect: {Resources/Last/DependsOn: [QueueA, Topic], Resources/Free/DependsOn: absent}
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
  Last: {DependsOn: [!If [IsProd, [Topic, Queue], []]], Type: Custom::Probe}
  Free: {DependsOn: !If [IsProd, [], [Topic]], Type: Custom::Probe}
---
Case:
  name: the short form of GetAtt is split inside a hole
  rules: [R2, M8]
  expect: {Resources/R/Properties/Arns: [<TopicA.Arn>]}
Resources:
  TopicA: {Type: AWS::SNS::Topic}
  R: {Type: Custom::Probe, Properties: {Arns: {"Fn::Map": [!GetAtt "Topic${x.Name}.Arn", {x: [{Name: A}]}]}}}
---
Case:
  name: a member by its key or its logical ID, everywhere
  rules: [R1]
  expect: {Resources/ByKey/DependsOn: [Queue443], Resources/ById/DependsOn: [QueueMyApp], Outputs/: [Out]}
  probe:
    Keys: [<QueueMyApp>, <Queue443.Arn>, <QueueMyApp> <Queue443.Arn>, <Queue10000893997FE8>]
    Ids: [<QueueMyApp>, <Queue443.Arn>, <QueueMyApp> <Queue443.Arn>]
    Flags: [1, 2, 1]
Conditions:
  Is: {Map: {x: [my-app, other]}, Fn::Equals: [!Ref x, my-app]}
  Either: !Or [!Condition Is.other, !Condition IsMyApp]
Resources:
  Queue: {Map: {x: [my-app, 443, 10.0.0.0/8]}, Type: AWS::SQS::Queue}
  ByKey: {Type: Custom::Probe, Condition: Is.my-app, DependsOn: Queue.443}
  ById: {Type: Custom::Probe, Condition: IsMyApp, DependsOn: QueueMyApp}
Probe:
  Keys: [!Ref Queue.my-app, !GetAtt Queue.443.Arn, !Sub "${Queue.my-app} ${Queue.443.Arn}", !Ref Queue.10.0.0.0/8]
  Ids: [!Ref QueueMyApp, !GetAtt Queue443.Arn, !Sub "${QueueMyApp} ${Queue443.Arn}"]
  Flags: [!If [Is.my-app, 1, 2], !If [IsOther, 1, 2], !If [Either, 1, 2]]
Outputs: {Out: {Condition: Is.my-app, Value: v}}
---
Case:
  name: the longest written key is meant in a Sub and in DependsOn
  rules: [R1]
  probe: {Text: <ZoneA> <ZoneAB2E7336DC> <ZoneA.c> <ZoneAB2E7336DC.Id>, Ref: <ZoneAB2E7336DC>, Other: 1}
  expect: {Resources/Last/DependsOn: [ZoneAB2E7336DC]}
Resources:
  Zone: {Map: {x: [a, a.b]}, Type: Custom::Probe}
  Last: {Type: Custom::Probe, DependsOn: Zone.a.b}
Probe: {Text: !Sub "${Zone.a} ${Zone.a.b} ${Zone.a.c} ${Zone.a.b.Id}", Ref: !Ref Zone.a.b, Other: 1}
---
Case:
  name: an unknown key lists the keys
  rules: [R1, L1]
  refused:
    Plain: [ordrs, orders, refunds]
    InSub: [ordrs, orders, refunds]
    Variable: [ordrs, orders, refunds]
    Cased: [Orders, orders]
    Condition: [ordrs, orders, refunds]
    Trailing: [Arn]
    NoAttribute: []
Conditions: {Is: {Map: {x: [orders, refunds]}, Fn::Equals: [a, a]}}
Resources:
  Queue: {Map: {x: [orders, refunds]}, Type: AWS::SQS::Queue}
Probe:
  Plain: !Ref Queue.ordrs
  InSub: !Sub ${Queue.ordrs.Arn}
  Variable: {Fn::Map: [!Ref Queue.$x, {x: [ordrs]}]}
  Cased: !Ref Queue.Orders
  Condition: !If [Is.ordrs, a, b]
  Trailing: !Ref Queue.orders.Arn
  NoAttribute: {Fn::Map: [!GetAtt Queue.$x, {x: [orders]}]}
---
Case:
  name: an unknown key in an attribute, and a whole family as a condition
  rules: [R1, R3]
  errors:
    Resources.After.DependsOn: [ordrs, orders]
    Resources.When.Condition: [ordrs, orders]
    Resources.Whole.Condition: [Is]
    Conditions.Both: [ordrs, orders]
Conditions:
  Is: {Map: {x: [orders]}, Fn::Equals: [a, a]}
  Both: !Not [!Condition Is.ordrs]
Resources:
  Queue: {Map: {x: [orders]}, Type: AWS::SQS::Queue}
  After: {Type: Custom::Probe, DependsOn: [Queue.ordrs]}
  When: {Type: Custom::Probe, Condition: Is.ordrs}
  Whole: {Type: Custom::Probe, Condition: Is}
---
Case:
  name: segments after a serverless member's key are kept
  rules: [R1, R2]
  written:
    Variable: [{Ref: WorkerA.Version}]
    Text: {Fn::Sub: "${WorkerA.Alias}/${WorkerA.Arn}"}
    Every: [{Ref: WorkerA.Alias}]
Resources:
  Worker: {Map: {x: [a]}, Type: AWS::Serverless::Function}
Probe:
  Variable: {Fn::Map: [!Ref Worker.$x.Version, {x: [a]}]}
  Text: !Sub ${Worker.a.Alias}/${Worker.a.Arn}
  Every: !Ref Worker.*.Alias
---
Case:
  name: a variable in a name stands for its key, not its value
  rules: [R2, M4]
  fixed: []
  probe: {Record: [<QueueA>], Entry: [<QueueA.Arn>], Parameter: [<QueueExtra>], Spelt: [<TopicB>], Number: [<Queue7>]}
Parameters: {Extra: {Type: String, Default: b}}
Resources:
  Queue: {Map: {x: [a, b, Extra, 7]}, Type: AWS::SQS::Queue}
  TopicB: {Type: AWS::SNS::Topic}
Probe:
  Record: {Fn::Map: [!Ref Queue.$x, {x: [{Key: a, Other: b}]}]}
  Entry: {Fn::Map: [!Sub "${Queue.${x}.Arn}", {x: {a: b}}, {Sorted: true}]}
  Parameter: {Fn::Map: [!Ref Queue.$x, {x: [!Ref Extra]}]}
  Spelt: {Fn::Map: [!Ref "Topic${x}", {x: {B: c}}, {Sorted: true}]}
  Number: {Fn::Map: [!Ref Queue.$x, {x: [7]}]}
---
Case:
  name: known text in a name
  rules: [R2, G6]
  fixed: [Stage]
  probe:
    Pair: [<QueueA1>]
    Field: [<QueueDev.Arn> <QueueDev.Arn>]
    Id: [<QueueMyApp>]
    Index: [<Queue0>]
    Key: [<QueueDev>]
    Local: <QueueDev>
    Parameter: <QueueDev.Arn>
    InSub: <QueueDev.Arn>
    Attribute: [<Topic.Arn>, <QueueDev.Arn>]
    Ordinary: [<TopicDev>]
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Main: dev}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  TopicDev: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a-1, dev, MyApp, 0]}, Type: AWS::SQS::Queue}
Probe:
  Pair: {Fn::Map: [!Ref "Queue.${x}-${y}", {x: [a], y: [1]}]}
  Field: {Fn::Map: [!Join [" ", [!GetAtt "Queue.${x.To}.Arn", !Sub "${Queue.${x.To}.Arn}"]], {x: [{To: dev}]}]}
  Id: {Fn::Map: [!Ref "Queue.${x::Id}", {x: [my-app]}]}
  Index: {Fn::Map: [!Ref "Queue.${x::Index}", {x: [z]}]}
  Key: {Fn::Map: [!Ref "Queue.${x::Key}", {x: [dev]}]}
  Local: !Ref Queue.${Main}
  Parameter: !GetAtt Queue.${Stage}.Arn
  InSub: !Sub ${Queue.${Stage}.Arn}
  Attribute: {Fn::Map: [{Fn::Concat: [[!GetAtt Topic.$x, !GetAtt "Queue.dev.${x}"]]}, {x: [Arn]}]}
  Ordinary: {Fn::Map: [!Sub "${Topic${x::Id}}", {x: [dev]}]}
---
Case:
  name: names wrapped in a Sub, or in parts
  rules: [R2]
  expect: {Resources/LastA/DependsOn: [QueueA], Resources/LastA/Condition: IsA}
  probe:
    Wrapped: [[<QueueA>, <QueueA.Arn>, <QueueA>]]
    Parts: [<QueueA.Arn>, <QueueA.Arn>, <QueueA.Arn>, <QueueA.Endpoint.Port>]
    Computed: [[<QueueA.Arn>, <QueueA.Arn>, <QueueA.Arn>]]
    Every: [<QueueA.Arn>]
Conditions: {Is: {Map: {x: [a]}, Fn::Equals: [a, a]}}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
  Last: {Map: {x: [a]}, Type: Custom::Probe, DependsOn: !Sub "Queue.${x}", Condition: !Sub "Is.${x}"}
Probe:
  Wrapped: {Fn::Map: [[{Ref: !Sub "Queue.${x}"}, {Fn::GetAtt: !Sub "Queue.${x}.Arn"}, {Ref: !Sub "Queue${x::Id}"}], {x: [a]}]}
  Parts: [!GetAtt [Queue, a.Arn], !GetAtt [Queue.a, Arn], !GetAtt [Queue, a, Arn], !GetAtt [Queue, a.Endpoint, Port]]
  Computed: {Fn::Map: [[!GetAtt [Queue, $x, Arn], !GetAtt [Queue, !Ref x, Arn], !GetAtt [!Sub "Queue.${x}", Arn]], {x: [a]}]}
  Every: !GetAtt [Queue, "*", Arn]
---
Case:
  name: a variable is a whole key, whatever the key holds
  rules: [R2, R3, G4]
  probe: {Star: [<Rule684888C0>], Hole: [<RuleX4364F747.Arn>], Short: [<RuleA.b>]}
Locals: {Odd: ["${x}"]}
Resources:
  Rule: {Map: {x: ["*", !Ref Odd, a, a.b]}, Type: Custom::Probe}
Probe:
  Star: {Fn::Map: [!Ref Rule.$x, {x: ["*"]}]}
  Hole: {Fn::Map: [!Sub "${Rule.$x.Arn}", {x: !Ref Odd}]}
  Short: {Fn::Map: [!Sub "${Rule.$x.b}", {x: [a]}]}
---
Case:
  name: names that cannot be computed
  rules: [R2]
  refused: {Illegal: [my-app], InSub: [my-app], Keyless: [], Unknown: ["AWS::StackName"], Partial: [], Overlong: [a.Arn], Starred: []}
Resources:
  Queue: {Map: {x: [a, q-a]}, Type: AWS::SQS::Queue}
Probe:
  Illegal: {Fn::Map: [!GetAtt "Topic${x}.Arn", {x: [my-app]}]}
  InSub: {Fn::Map: [!Sub "${Topic${x}}", {x: [my-app]}]}
  Keyless: {Fn::Map: [!Ref Queue.$x, {x: [{Name: a}]}]}
  Unknown: !Ref Queue.${AWS::StackName}
  Partial: {Fn::Map: [!Ref Queue.q-$x, {x: [a]}]}
  Overlong: {Fn::Map: [!Sub "${Queue.$x}", {x: [a.Arn]}]}
  Starred: {Fn::Map: [!Ref Queue.$x, {x: ["*"]}]}
---
Case:
  name: a name with nothing of ours is left for another transform
  rules: [R2, G2]
  fixed: []
  warnings: {Similar: [Rules]}
  output:
    Resources/RuleA/Properties:
      Wrapped: {Ref: {Fn::Sub: "Topic${Stage}"}}
      Parts: {Fn::GetAtt: [{Fn::Sub: "Topic${Stage}"}, {Ref: Stage}]}
      Similar: {Ref: Rules.a}
Parameters: {Stage: {Type: String}}
Resources:
  Rule:
    Map: {x: [a]}
    Type: Custom::Probe
    Properties:
      Wrapped: {Ref: !Sub "Topic${Stage}"}
      Parts: !GetAtt [!Sub "Topic${Stage}", !Ref Stage]
      Similar: !Ref Rules.a
---
Case:
  name: every member, in the order of the items
  rules: [R3]
  probe:
    Star: [<QueueB>, <QueueA>]
    Bare: [<QueueB.Arn>, <QueueA.Arn>]
    Spliced: [first, <QueueB.Arn>, <QueueA.Arn>, last]
    Joined: <QueueB> <QueueA>
    Picked: <QueueA>
    Inside: [{All: [<QueueB.Arn>, <QueueA.Arn>], Mapped: [<QueueB>, <QueueA>], Local: [<QueueB>, <QueueA>]}]
Locals: {Queues: !Ref Queue}
Resources:
  Queue: {Map: {x: [b, a]}, Type: AWS::SQS::Queue}
Probe:
  Star: !Ref Queue.*
  Bare: !GetAtt Queue.Arn
  Spliced: [first, !GetAtt Queue.*.Arn, last]
  Joined: !Join [" ", !Ref Queue]
  Picked: !Select [1, !Ref Queue]
  Inside: {Fn::Map: [{All: !GetAtt Queue.*.Arn, Mapped: {Fn::Map: [!Ref q, {q: !Ref Queue}]}, Local: !Ref Queues}, {x: [a]}]}
---
Case:
  name: the star may not be left out in a body or before a dotted attribute
  rules: [R3]
  refused:
    Reference: ["Queue.*", ["Queue.${x}", Queue.$x]]
    Attribute: ["Queue.*.Arn", ["Queue.${x}.Arn", Queue.$x.Arn]]
    Joined: ["Queue.*"]
    Dotted: [Endpoint]
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
Probe:
  Reference: {Fn::Map: [!Ref Queue, {x: [a]}]}
  Attribute: {Fn::Map: [{Resource: !GetAtt Queue.Arn}, {x: [a]}]}
  Joined: {Fn::Map: [!Join [",", !Ref Queue], {x: [a]}]}
  Dotted: !GetAtt Queue.Endpoint.Address
---
Case: {name: the star may not be left out in a family of outputs, rules: [R3], errors: {Outputs.Arn.Value: ["Queue.*.Arn"]}}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
Outputs: {Arn: {Map: {x: [a, b]}, Value: !GetAtt Queue.Arn}}
---
Case:
  name: list-valued attributes of members are spliced
  rules: [R3, D3, X1]
  attributes: {EndpointA.DnsEntries: [a1, a2], EndpointB.DnsEntries: [b1]}
  probe: {All: [a1, a2, b1], One: [b1]}
  expect: {Outputs/All/Value: "a1,a2,b1"}
  redeploy:
    - {parameters: {Skip: a}, probe: {All: [b1], One: [b1]}, expect: {Outputs/All/Value: b1}}
Parameters: {Skip: {Type: String, Default: none}}
Conditions: {Is: {Map: {x: [a, b]}, Fn::Not: [!Equals [!Ref Skip, !Ref x]]}}
Resources:
  Endpoint: {Map: {x: [a, b]}, Condition: Is.$x, Type: AWS::EC2::VPCEndpoint}
Probe: {All: !GetAtt Endpoint.*.DnsEntries, One: !GetAtt Endpoint.b.DnsEntries}
Outputs: {All: {Value: !GetAtt Endpoint.DnsEntries}}
---
Case:
  name: one conditional member is named as it would be by hand
  rules: [R1, R3]
  written: {One: {Fn::If: [IsMain, {Ref: QueueA}, none]}, Item: [{Ref: QueueA}], Text: {Fn::Sub: "${QueueA.Arn}"}}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Queue: {Map: {x: [a]}, Condition: IsMain, Type: AWS::SQS::Queue}
Probe: {One: !If [IsMain, !Ref Queue.a, none], Item: [!Ref Queue.a], Text: !Sub "${Queue.a.Arn}"}
---
Case:
  name: a list where text is needed
  rules: [R3]
  refused: {Star: [list], Attribute: [list], Own: [list], Encoded: [list], Split: [list], Import: [list], Compared: [list], Key: [list]}
Mappings: {M: {a: {b: c}}}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Star: !Sub ${Queue.*}
  Attribute: !Sub ${Queue.Arn}
  Own: !Sub ["${v}", {v: !Ref Queue}]
  Encoded: {Fn::Base64: !Ref Queue}
  Split: !Split [",", !Ref Queue]
  Import: {Fn::ImportValue: {Fn::Range: 1}}
  Compared: !If [!Equals [{Fn::Range: 1}, 0], a, b]
  Key: !FindInMap [M, {Fn::Range: 1}, b]
---
Case:
  name: dependencies in every form
  rules: [R4]
  expect:
    Resources/Star/DependsOn: [QueueA, QueueB]
    Resources/Reference/DependsOn: [Topic]
    Resources/References/DependsOn: [QueueA, QueueB, Topic]
    Resources/Mapped/DependsOn: [QueueA, QueueB]
    Resources/Local/DependsOn: [QueueB, Topic]
    Resources/EachB/DependsOn: [QueueB]
    Resources/Repeated/DependsOn: [QueueA, QueueB]
    Resources/InPlace/DependsOn: [Topic]
Locals: {First: [Topic, !Ref Queue.b]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Star: {Type: Custom::Probe, DependsOn: Queue.*}
  Reference: {Type: Custom::Probe, DependsOn: !Ref Topic}
  References: {Type: Custom::Probe, DependsOn: [!Ref Topic, !Ref Queue]}
  Mapped: {Type: Custom::Probe, DependsOn: {Fn::Map: [!Ref Queue.$x, {x: [a, b]}]}}
  Local: {Type: Custom::Probe, DependsOn: !Ref First}
  Each: {Map: {x: !Ref Queue}, Type: Custom::Probe, DependsOn: !Ref x}
  Repeated: {Type: Custom::Probe, DependsOn: [Queue, Queue.a]}
  InPlace: {Type: Custom::Probe, DependsOn: !If [true, Topic, Queue]}
---
Case:
  name: a member that is not created is no dependency, unless named by its ID
  rules: [R4, G6]
  fixed: [Wanted]
  output:
    Resources/ByKey/DependsOn: absent
    Resources/ById/DependsOn: QueueB
    Resources/Emptied/DependsOn: absent
    Resources/Mixed/DependsOn: [QueueA, Topic]
Parameters: {Wanted: {Type: String, Default: a}}
Conditions: {Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref Wanted, !Ref x]}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a, b]}, Condition: Is.$x, Type: AWS::SQS::Queue}
  ByKey: {Type: Custom::Probe, DependsOn: Queue.b}
  ById: {Type: Custom::Probe, DependsOn: QueueB}
  Emptied: {Type: Custom::Probe, DependsOn: [Queue.b, !If [Is.b, Topic, !Ref AWS::NoValue]]}
  Mixed: {Type: Custom::Probe, DependsOn: [Queue.a, Queue.b, Topic]}
---
Case:
  name: a dependency under the dependent's own condition stays live
  rules: [R4, G6, F7]
  fixed: []
  expect: {Resources/: [Probe]}
  redeploy:
    - parameters: {Stage: prod}
      expect: {Resources/Last/DependsOn: [QueueA], Resources/EachA/DependsOn: [QueueA], Resources/MadeA/DependsOn: [QueueA]}
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod], IsOurs: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Queue: {Map: {x: [a]}, Condition: IsProd, Type: AWS::SQS::Queue}
  Last: {Type: Custom::Probe, Condition: IsProd, DependsOn: Queue}
  Each: {Map: {x: [a]}, Type: Custom::Probe, Condition: IsProd, DependsOn: Queue.$x}
  Made: {Map: {x: !Ref Queue}, Type: Custom::Probe, Condition: IsOurs, DependsOn: Queue.$x}
Probe: {A: 1}
---
Case:
  name: dependencies that cannot be decided
  rules: [R4]
  errors:
    Resources.All.DependsOn: [IsMain]
    Resources.One.DependsOn: [IsMain]
    Resources.Chosen.DependsOn: [IsMain]
    Resources.Attribute.DependsOn: []
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main], IsOther: !Equals [!Ref AWS::StackName, other]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Condition: IsMain, Type: AWS::SQS::Queue}
  All: {Type: Custom::Probe, DependsOn: Queue}
  One: {Type: Custom::Probe, Condition: IsOther, DependsOn: Queue.a}
  Chosen: {Type: Custom::Probe, DependsOn: [!If [IsMain, Topic, !Ref AWS::NoValue]]}
  Attribute: {Map: {x: [!Ref Topic]}, Type: Custom::Probe, DependsOn: !GetAtt x.Arn}
---
Case:
  name: a list of members is not guarded by a condition that already holds
  rules: [R3]
  output: {Outputs/All/Value: {Fn::Join: [",", [{Ref: QueueA}, {Ref: QueueB}]]}, Resources/Policy/Properties/Queues: [{Ref: QueueA}, {Ref: QueueB}]}
  written: {Items: {Fn::If: [IsMain, [{Ref: QueueA}, {Ref: QueueB}], []]}}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: IsMain, Type: AWS::SQS::Queue}
  Policy: {Condition: IsMain, Type: AWS::SQS::QueuePolicy, Properties: {Queues: !Ref Queue}}
Probe: {Items: !If [IsMain, !Ref Queue, []]}
Outputs: {All: {Condition: IsMain, Value: !Ref Queue}}
