Case:
  name: records with optional fields, filtered, with a condition in place
  rules: [M8, M9, M10, H5]
  parameters: {Wanted: "web,db"}
  expect:
    Resources/: [RuleWeb, RuleDb]
    Resources/RuleWeb/Properties: {Number: 0, Port: 443, Text: "web:443", Cidr: 0.0.0.0/0, Open: true}
    Resources/RuleDb/Properties: {Number: 2, Port: 5432, Text: "db:5432"}
Parameters: {Wanted: {Type: CommaDelimitedList}}
Resources:
  Rule:
    Map:
      rule:
        - {Key: web, Ports: {From: 443}, Cidr: 0.0.0.0/0}
        - {Key: ssh, Ports: {From: 22}}
        - {Key: db, Ports: {From: 5432}}
    MapOptions:
      Where: {"Fn::Contains": [!Ref Wanted, !GetAtt rule.Key]}
      Defaults: {rule: {Cidr: !Ref "AWS::NoValue"}}
    Type: Custom::Probe
    Properties:
      Number: !Ref "rule::Index"
      Port: !GetAtt rule.Ports.From
      Text: !Sub "${rule.Key}:${rule.Ports.From}"
      Cidr: !GetAtt rule.Cidr
      Open: !If [!Equals [!GetAtt rule.Key, web], true, !Ref "AWS::NoValue"]
---
Case: {name: a missing field, rules: [M8, L1], fails: [Rule, Port, Prot, second]}
Resources:
  Rule:
    Map: {rule: {first: {Port: 1}, second: {Prot: 2}}}
    Type: Custom::Probe
    Properties: {Port: !GetAtt rule.Port}
---
Case:
  name: an object is taken in the order of its names
  rules: [M7, G5]
  expect: {Resources/R/Properties/Items: [0 Z 3, 1 a 2, 2 b 1]}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Items: {"Fn::Map": [!Sub "${x::Index} ${x::Key} ${x}", {x: {b: 1, a: 2, Z: 3}}, {Sorted: true}]}
---
Case: {name: the order of an object must be asked for, rules: [M7], fails: [Rule, Sorted, Key]}
Resources:
  Rule: {Map: {x: {deny: 1, allow: 2}}, Type: Custom::Probe, Properties: {Priority: !Ref "x::Index"}}
---
Case: {name: two computed keys are equal, rules: [M11], fails: [Items, URL_a]}
Resources:
  R: {Type: Custom::Probe, Properties: {Items: {"Fn::Map": [{"URL_${x}": 1, URL_a: 2}, {x: [a]}]}}}
---
Case:
  name: names are ordered by their bytes
  rules: [M7]
  probe: {Items: ["10", "9", B, _, a, a-b, ab, é], Zipped: [a1, b2], Empty: [], Lists: [{V: [1, 2]}, {V: [0]}]}
Probe:
  Items: {Fn::Map: [!Ref x::Key, {x: {é: 0, ab: 0, a-b: 0, a: 0, _: 0, B: 0, 9: 0, 10: 0}}, {Sorted: true}]}
  Zipped: {Fn::Map: [!Sub "${x}${y}", {x: {second: b, first: a}, y: [1, 2]}, {Sorted: true}]}
  Empty: {Fn::Map: [!Ref x, {x: {}}, {Sorted: true}]}
  Lists: {Fn::Map: [{V: !Ref x}, {x: {a: [1, 2], b: {Fn::Range: 1}}}, {Sorted: true}]}
---
Case:
  name: a list made from an object needs Sorted
  rules: [M7]
  refused: {Written: [Sorted, Key], Local: [Sorted, Key], Loop: [Sorted], Denied: [Sorted], Indexed: [Sorted], InValue: [Sorted]}
Locals: {Table: {b: 1, a: 2}}
Probe:
  Written: {Fn::Map: [!Ref x, {x: {b: 1, a: 2}}]}
  Local: {Fn::Map: [!Ref x, {x: !Ref Table}]}
  Loop: {Fn::Map: [!Ref x, [{y: [1]}, {x: !Ref Table}]]}
  Denied: {Fn::Map: [!Ref x, {x: !Ref Table}, {Sorted: false}]}
  Indexed: {Fn::Merge: {Fn::Map: [{"${x::Key}": !Ref x::Index}, {x: !Ref Table}]}}
  InValue: {Fn::Merge: [{Items: {Fn::Map: [!Ref x, {x: !Ref Table}]}}]}
---
Case:
  name: a family that depends on an object's order needs Sorted
  rules: [M7]
  errors: {Resources.Zipped: [Sorted, Key], Resources.Batched: [Sorted, Key], Resources.InSub: [Sorted], Resources.InKey: [Sorted]}
Resources:
  Zipped: {Map: {x: {b: 1, a: 2}, y: [1, 2]}, MapOptions: {Key: !Ref x::Key}, Type: AWS::SQS::Queue}
  Batched: {Map: {x: {b: 1, a: 2}}, MapOptions: {BatchSize: 1}, Type: AWS::SQS::Queue}
  InSub: {Map: {x: {b: 1, a: 2}}, Type: Custom::Probe, Properties: {Text: !Sub "n${x::Index}"}}
  InKey: {Map: {x: {b: 1, a: 2}}, Type: Custom::Probe, Properties: {"N${x::Index}": 1}}
---
Case:
  name: a family over an object is in the order of its names
  rules: [M7, F8, R3, G5]
  expect:
    Resources/BatchB/DependsOn: [BatchA]
    Resources/BatchB/Properties/Index: 1
    Resources/GridA1/Properties/Index: 1
  probe: {All: [<PlainA>, <PlainB>]}
Resources:
  Plain: {Map: {x: {b: 1, a: 2}}, Type: AWS::SQS::Queue}
  Batch: {Map: {x: {b: 1, a: 2}}, MapOptions: {Sorted: true, BatchSize: 1}, Type: Custom::Probe, Properties: {Index: !Ref x::Index}}
  Grid:
    Map: [{x: {a: 2}}, {y: [0, 1]}]
    MapOptions: {Key: !Sub "${x::Key}${y}"}
    Type: Custom::Probe
    Properties: {Index: !Ref y::Index}
Probe: {All: !Ref Plain}
---
Case:
  name: an object may be chosen, merged or a field
  rules: [M7, M6, H4]
  expect: {Resources/: [ChosenA, MergedA, MergedB, FieldK], Resources/MergedA/Properties/V: 3}
Conditions: {Always: !Equals [a, a]}
Resources:
  Chosen: {Map: {x: !If [Always, {a: 1}, {b: 2}]}, Type: Custom::Probe}
  Merged: {Map: {x: {Fn::Merge: [{a: 1, b: 2}, {a: 3}]}}, Type: Custom::Probe, Properties: {V: !Ref x}}
  Field: {Map: [{row: [{Tags: {k: v}}]}, {x: !GetAtt row.Tags}], MapOptions: {Key: !Ref x::Key}, Type: Custom::Probe}
---
Case:
  name: fields keep their type, in every spelling
  rules: [M8, R2]
  probe:
    Items: [{Number: 1, Flag: false, Object: {Inner: deep}, List: [a], Listed: deep, Live: <Topic>, Text: 1 false deep <Topic>, Computed: deep}]
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Items:
    Fn::Map:
      - Number: !GetAtt x.Number
        Flag: {Fn::GetAtt: x.Flag}
        Object: !GetAtt x.Object
        List: !GetAtt [x, List]
        Listed: !GetAtt [x, Object, Inner]
        Live: !GetAtt x.Live
        Text: !Sub ${x.Number} ${x.Flag} ${x.Object.Inner} ${x.Live}
        Computed: !GetAtt x.Object.${x.Which}
      - x: [{Number: 1, Flag: false, Object: {Inner: deep}, List: [a], Live: !Ref Topic, Which: Inner}]
---
Case:
  name: defaults fill only what is missing
  rules: [M8]
  probe:
    Plain: [0, "", false, 9]
    Variables: [a-p-0, given, c-p-2]
    Nested: [1, 9]
    Lists: [80, 1, 2]
    Unused: [1]
    Filtered: [b]
Probe:
  Plain: {Fn::Map: [!GetAtt x.V, {x: [{V: 0}, {V: ""}, {V: false}, {}]}, {Defaults: {x: {V: 9}}}]}
  Variables:
    Fn::Map:
      - !GetAtt x.Name
      - [{x: [{Key: a}, {Key: b, Name: given}, {Key: c}]}, {y: [p]}]
      - Defaults: {x: {Name: !Sub "${x.Key}-${y}-${x::Index}"}}
  Nested: {Fn::Map: [!GetAtt x.Ports.From, {x: [{Ports: {From: 1}}, {}]}, {Defaults: {x: {Ports: {From: 9}}}}]}
  Lists: {Fn::Map: [!Ref p, [{x: [{}, {Ports: [1, 2]}]}, {p: !GetAtt x.Ports}], {Defaults: {x: {Ports: [80]}}}]}
  Unused: {Fn::Map: [!GetAtt x.To, {x: [{To: 1}]}, {Defaults: {x: {To: !GetAtt x.From}}}]}
  Filtered: {Fn::Map: [!GetAtt x.Key, {x: [{Key: a, Live: false}, {Key: b}]}, {Where: !GetAtt x.Live, Defaults: {x: {Live: true}}}]}
---
Case:
  name: a default may use another default
  rules: [M8]
  probe: {Items: [80-80, 1-1, 1-2]}
Probe:
  Items:
    Fn::Map:
      - !Sub ${x.From}-${x.To}
      - x: [{}, {From: 1}, {From: 1, To: 2}]
      - Defaults: {x: {To: !GetAtt x.From, From: 80}}
---
Case:
  name: fields that cannot be read
  rules: [M8, L1]
  refused:
    Missing: [Port, Name, Size, second]
    InSub: [Port, Name]
    Inner: [Last, First]
    OtherDefault: [Port]
    OfText: [Port]
    OfList: [Port]
    OfParameter: [Port]
    Circular: [Port]
Parameters: {Stage: {Type: String, Default: dev}}
Probe:
  Missing: {Fn::Map: [!GetAtt x.Port, {x: [{Key: first, Port: 1}, {Key: second, Name: a, Size: 1}]}]}
  InSub: {Fn::Map: [!Sub "${x.Port}", {x: [{Name: a}]}]}
  Inner: {Fn::Map: [!GetAtt x.Range.Last, {x: [{Range: {First: 1}}]}]}
  OtherDefault: {Fn::Map: [!GetAtt x.Port, {x: [{}], y: [{}]}, {Defaults: {y: {Port: 1}}}]}
  OfText: {Fn::Map: [!GetAtt x.Port, {x: [a]}]}
  OfList: {Fn::Map: [!GetAtt x.Port, {x: [[a]]}]}
  OfParameter: {Fn::Map: [!GetAtt x.Port, {x: [!Ref Stage]}]}
  Circular: {Fn::Map: [!GetAtt x.Port, {x: [{}]}, {Defaults: {x: {Port: !GetAtt x.Port}}}]}
---
Case:
  name: a field of a resource is its attribute
  rules: [M8, X1]
  attributes: {Endpoint.DnsEntries: [d1, d2]}
  probe:
    Arns: [<Topic.Arn>, <QueueA.Arn>, <QueueA.Arn>]
    Dotted: [<Topic.Endpoint.Address>:<Topic.Endpoint.Port>]
    Entry: [<Topic.Arn>]
    Lists: [d1, d2]
Resources:
  Topic: {Type: Custom::Probe}
  Endpoint: {Type: AWS::EC2::VPCEndpoint}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Arns: {Fn::Map: [!GetAtt x.Arn, {x: [!Ref Topic, !Ref Queue.a, !Ref QueueA]}]}
  Dotted: {Fn::Map: [!Sub "${x.Endpoint.Address}:${x.Endpoint.Port}", {x: [!Ref Topic]}]}
  Entry: {Fn::Map: [!GetAtt x.Arn, {x: {alerts: !Ref Topic}}, {Sorted: true}]}
  Lists: {Fn::Map: [!GetAtt x.DnsEntries, {x: [!Ref Endpoint]}]}
---
Case:
  name: every way to filter
  rules: [M9]
  fixed: [Stage]
  written:
    InPlace: [0a, 2c]
    Named: [a]
    Tagged: []
    Member: [b]
    Always: [a]
    Never: []
    Field: [a]
    FieldNames: [a]
    Pairs: [ab, ba]
    Zipped: [b2]
    Skipped: [1]
    ByIndex: [b]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions:
  IsDev: !Equals [!Ref Stage, dev]
  IsProd: !Equals [!Ref Stage, prod]
  Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref x, b]}
Probe:
  InPlace: {Fn::Map: [!Sub "${x::Index}${x}", {x: [a, b, c]}, {Where: !And [!Condition IsDev, !Not [!Equals [!Ref x, b]]]}]}
  Named: {Fn::Map: [!Ref x, {x: [a]}, {Where: IsDev}]}
  Tagged: {Fn::Map: [!Ref x, {x: [a]}, {Where: !Condition IsProd}]}
  Member: {Fn::Map: [!Ref x, {x: [a, b]}, {Where: Is.$x}]}
  Always: {Fn::Map: [!Ref x, {x: [a]}, {Where: true}]}
  Never: {Fn::Map: [!Ref x, {x: [a]}, {Where: false}]}
  Field: {Fn::Map: [!GetAtt x.Key, {x: [{Key: a, Live: yes}, {Key: b, Live: no}]}, {Where: !GetAtt x.Live}]}
  FieldNames: {Fn::Map: [!GetAtt x.Key, {x: [{Key: a, When: IsDev}, {Key: b, When: IsProd}]}, {Where: !GetAtt x.When}]}
  Pairs: {Fn::Map: [!Sub "${x}${y}", [{x: [a, b]}, {y: [a, b]}], {Where: !Not [!Equals [!Ref x, !Ref y]]}]}
  Zipped: {Fn::Map: [!Sub "${x}${y}", {x: [a, b], y: [1, 2]}, {Where: !Equals [!Ref y, "2"]}]}
  Skipped: {Fn::Map: [!GetAtt x.Port, {x: [{Key: a, Port: 1}, {Key: b}]}, {Where: !Equals [!Ref x::Key, a]}]}
  ByIndex: {Fn::Map: [!Ref x, {x: [a, b]}, {Where: !Equals [!Ref x::Index, 1]}]}
---
Case:
  name: a filter is a known condition
  rules: [M9]
  refused: {Named: ["AWS::StackName"], Item: [Topic], Undeclared: [IsMian], Number: [Where], List: [Where]}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Named: {Fn::Map: [!Ref x, {x: [a]}, {Where: IsMain}]}
  Item: {Fn::Map: [!Ref x, {x: [!Ref Topic]}, {Where: !Equals [!Ref x, a]}]}
  Undeclared: {Fn::Map: [!Ref x, {x: [a]}, {Where: IsMian}]}
  Number: {Fn::Map: [!Ref x, {x: [a]}, {Where: 1}]}
  List: {Fn::Map: [!Ref x, {x: [a]}, {Where: [true]}]}
---
Case:
  name: items that are filtered out need no key and cannot clash
  rules: [M9, F2]
  expect: {Resources/: [QueueA]}
Resources:
  Queue:
    Map: {x: [{Key: a, Live: false}, {Key: a, Live: true}, {Live: false}]}
    MapOptions: {Where: !GetAtt x.Live}
    Type: AWS::SQS::Queue
---
Case:
  name: a condition in place becomes its branch
  rules: [M10, G6]
  fixed: [Stage]
  output:
    Resources/Probe/Properties:
      Parameter: {Ref: Size}
      Boolean: b
      Tagged: dev
      Fields: [a, b]
      Unchosen: [none]
      Inner: {Kept: 1}
      Items: [a, b, c]
      Nested: {Fn::If: [IsDev, a, c]}
Parameters: {Stage: {Type: String, Default: dev}, Size: {Type: Number}}
Conditions: {IsDev: !Equals [!Ref Stage, dev]}
Probe:
  Parameter: !If [!Equals [!Ref Stage, dev], !Ref Size, 0]
  Boolean: !If [false, a, b]
  Tagged: !If [!Or [!Condition IsDev, !Equals [a, b]], dev, other]
  Fields: {Fn::Map: [!If [!GetAtt x.Live, a, b], {x: [{Live: true}, {Live: false}]}]}
  Unchosen: {Fn::Map: [!If [!Equals [!GetAtt x.Kind, tcp], !GetAtt x.Port, none], {x: [{Kind: icmp}]}]}
  Gone: !If [true, !Ref AWS::NoValue, a]
  Inner: {Kept: 1, Gone: !If [!Not [!Equals [1, "1"]], a, !Ref AWS::NoValue]}
  Items: [a, !If [true, [b, c], []], !If [false, z, !Ref AWS::NoValue]]
  Nested: !If [IsDev, !If [true, a, b], c]
---
Case:
  name: a condition in place must be known and well formed
  rules: [M10]
  refused: {Unknown: [Topic], Operands: [Fn::Equals], Branches: [Fn::If], AsValue: [Topic]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Unknown: !If [!Equals [!Ref Topic, a], a, b]
  Operands: !If [!Equals [a], a, b]
  Branches: !If [true, a]
  AsValue: {Fn::Map: [{Flag: !Equals [!Ref x, a]}, {x: [!Ref Topic]}]}
---
Case:
  name: a condition as a value is a boolean only if it uses our syntax
  rules: [M10, H5]
  written:
    Ours: [{Not: false, And: true, Or: false, Contains: true, Theirs: {Fn::Equals: [a, a]}}]
    Alone: false
    Local: true
    Text: ["true"]
Locals: {Stage: dev}
Conditions: {Always: !Equals [a, a]}
Probe:
  Ours:
    Fn::Map:
      - Not: !Not [!Equals [!Ref x, a]]
        And: !And [!Condition Always, !Equals [!Ref x, a]]
        Or: !Or [!Equals [!Ref x, b], !Equals [!Ref x, c]]
        Contains: {Fn::Contains: [[a], !Ref x]}
        Theirs: !Equals [a, a]
      - x: [a]
  Alone: {Fn::Contains: [[a], b]}
  Local: !Equals [!Ref Stage, dev]
  Text: {Fn::Map: [!Sub "${x.Flag}", {x: [{Flag: !Equals [!Ref Stage, dev]}]}]}
---
Case:
  name: the name of a condition may come from an item, and stays live
  rules: [M10, R2, G6]
  fixed: []
  probe: {Items: [a], Spelt: [1]}
  redeploy: [{parameters: {Stage: prod}, probe: {Items: [b], Spelt: [2]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsDev: !Equals [!Ref Stage, dev], IsProd: !Equals [!Ref Stage, prod]}
Probe:
  Items: {Fn::Map: [!If ["${x.When}", !Ref x::Key, !Ref AWS::NoValue], {x: [{Key: a, When: IsDev}, {Key: b, When: IsProd}]}]}
  Spelt: {Fn::Map: [!If [!Sub "Is${x::Id}", 1, 2], {x: [dev]}]}
---
Case:
  name: keys are computed from the variables alone
  rules: [M11, G6]
  fixed: [Stage]
  probe:
    Items: [{"my-app/MyApp/0/80": {deep-my-app: 1}, "${AWS::Region}-${aws:username}-my-app": 2, $x: 3}]
    Outside: {"${x}": 1}
    Value: [{dev: 1}]
    Both: [{a-b: 1}]
Parameters: {Stage: {Type: String, Default: dev}}
Probe:
  Items:
    Fn::Map:
      - ${x::Key}/${x::Id}/${x::Index}/${x.Port}: {"deep-${x.Key}": 1}
        ${AWS::Region}-${aws:username}-${x::Key}: 2
        $x: 3
      - x: [{Key: my-app, Port: 80}]
  Outside: {"${x}": 1}
  Value: {Fn::Map: [{"${x}": 1}, {x: [!Ref Stage]}]}
  Both: {Fn::Map: [{Fn::Map: [{"${x}-${y}": 1}, {y: [b]}]}, {x: [a]}]}
---
Case:
  name: keys are computed in a family's properties and metadata
  rules: [M11]
  output: {Resources/RuleA: {Type: Custom::Probe, Metadata: {for-a: 1}, Properties: {aPort: 1}}}
Resources:
  Rule: {Map: {x: [a]}, Type: Custom::Probe, Metadata: {"for-${x}": 1}, Properties: {"${x}Port": 1}}
---
Case:
  name: keys that cannot be computed
  rules: [M11]
  refused: {Unknown: [Topic], Record: [], Missing: [Name], Equal: [same]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Unknown: {Fn::Map: [{"${x}": 1}, {x: [!Ref Topic]}]}
  Record: {Fn::Map: [{"${x}": 1}, {x: [{Key: a}]}]}
  Missing: {Fn::Map: [{"${x.Name}": 1}, {x: [{Key: a}]}]}
  Equal: {Fn::Map: [{"${x}": 1, "${y}": 2}, {x: [same], y: [same]}]}
