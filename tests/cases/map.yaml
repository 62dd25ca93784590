Case:
  name: a key stays with its item, and a member keeps the value that named it
  rules: [M4, F2, G6]
  pin: false
  parameters: {Stage: dev, Extra: first}
  expect:
    Resources/: [Topic, AlarmTopic, AlarmExtra, AlarmDevLogs, AlarmLast]
    Resources/AlarmExtra/Properties/Of: first
    Resources/AlarmDevLogs/Properties/Of: dev-logs
  redeploy:
    - parameters: {Stage: test, Extra: second}
      expect: {Resources/AlarmExtra/Properties/Of: second, Resources/AlarmDevLogs/Properties/Of: dev-logs}
Parameters: {Stage: {Type: String}, Extra: {Type: String}}
Conditions: {Always: !Equals [a, a]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Alarm:
    Map:
      x:
        - !If [Always, [!Ref Topic, !Ref Extra], []]
        - Fn::Map: [!Ref y, {y: [!Sub "${Stage}-logs", last]}]
    Type: Custom::Probe
    Properties: {Of: !Ref x}
---
Case: {name: a version number has no key until it is quoted, rules: [M4, F2], fails: [Layer, [Key, key]]}
Resources:
  Layer: {Map: {x: [3.9, 3.10]}, Type: AWS::SQS::Queue}
---
Case:
  name: keys of logical IDs and pseudo parameters
  rules: [M4]
  expect: {Resources/: [QueueA, QueueB, AlarmQueueA, AlarmB, AlarmEuWest1]}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: [!Ref QueueA, !Ref Queue.b, !Ref "AWS::Region"]}, Type: Custom::Probe}
---
Case:
  name: zip a parameter with a written list
  rules: [M1, M2, M5, K4]
  parameters: {AZs: "a, b"}
  expect: {Resources/R/Properties/Items: [eu-west-1a - one, eu-west-1b - two]}
Parameters: {AZs: {Type: CommaDelimitedList}}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Items:
        Fn::Map:
          - !Sub "${AWS::Region}${x} - ${y}"
          - x: !Ref AZs
            y: [one, two]
---
Case:
  name: a body that is an object stays one, and items keep their type
  rules: [M1, M2, M3]
  expect:
    Resources/R/Properties/Targets: [{Id: 10.0.0.4}, {Id: 10.0.0.5}]
    Resources/R/Properties/Items: [{V: 80, I: 0, T: 0=80}, {V: true, I: 1, T: 1=true}, {V: "007", I: 2, T: 2=007}]
Parameters: {Ips: {Type: CommaDelimitedList, Default: "10.0.0.4,10.0.0.5"}}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Targets: {"Fn::Map": [{Id: !Ref ip}, {ip: !Ref Ips}]}
      Items: {"Fn::Map": [{V: !Ref x, I: !Ref "x::Index", T: !Sub "${x::Index}=${x}"}, {x: [80, true, "007"]}]}
---
Case:
  name: ways to combine
  rules: [M5, G5]
  expect:
    Resources/R/Properties:
      Short: [a1, b2]
      Long: [a1, b2, c0]
      Padded: [{X: a, Y: 1}, {X: b}]
      Product: [a1, a2, b1, b2]
      Turned: [a1, b1, a2, b2]
      Mixed: [a1p, a1q, b2p, b2q]
      Dependent: [a:a-in, a:a-out, b:b-in, b:b-out]
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Short: {"Fn::Map": [!Sub "${x}${y}", {x: [a, b, c], y: [1, 2]}, {Zip: Shortest}]}
      Long: {"Fn::Map": [!Sub "${x}${y}", {x: [a, b, c], y: [1, 2]}, {Zip: Longest, Defaults: {y: 0}}]}
      Padded: {"Fn::Map": [{X: !Ref x, Y: !Ref y}, {x: [a, b], y: [1]}, {Zip: Longest}]}
      Product: {"Fn::Map": [!Sub "${x}${y}", [{x: [a, b]}, {y: [1, 2]}]]}
      Turned: {"Fn::Map": [!Sub "${x}${y}", [{y: [1, 2]}, {x: [a, b]}]]}
      Mixed: {"Fn::Map": [!Sub "${x}${y}${z}", [{y: [1, 2], x: [a, b]}, {z: [p, q]}]]}
      Dependent: {"Fn::Map": [!Sub "${x}:${y}", [{x: [a, b]}, {y: [!Sub "${x}-in", !Sub "${x}-out"]}]]}
---
Case: {name: unequal lengths, rules: [M5, L1], fails: [Resources, Items, zones, cidrs, "3", "2"]}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Items: {"Fn::Map": [!Sub "${zones}${cidrs}", {zones: [a, b, c], cidrs: [p, q]}]}
---
Case:
  name: nested maps flatten, written lists do not, and an inner variable hides an outer one
  rules: [M1, M6, S1]
  expect:
    Resources/R/Properties/Flat: [a1, a2, b1, b2]
    Resources/R/Properties/Pairs: [[a, 0], [b, 1]]
    Resources/R/Properties/Hidden: [a-in, z, b-in, z]
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Flat: {"Fn::Map": [{"Fn::Map": [!Sub "${x}${y}", {y: [1, 2]}]}, {x: [a, b]}]}
      Pairs: {"Fn::Map": [[!Ref x, !Ref "x::Index"], {x: [a, b]}]}
      Hidden: {"Fn::Map": [{"Fn::Map": [!Ref x, {x: [!Sub "${x}-in", z]}]}, {x: [a, b]}]}
---
Case: {name: text is not a collection, rules: [M6, L1], fails: [Queues, "Fn::Split"]}
Parameters: {Names: {Type: String, Default: "a,b"}}
Resources:
  Queues: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
---
Case: {name: a variable may not take a parameter's name, rules: [M6], fails: [Stage]}
Parameters: {Stage: {Type: String, Default: dev}}
Resources:
  Queues: {Map: {Stage: [a]}, Type: AWS::SQS::Queue}
---
Case:
  name: an item's key and ID
  rules: [M3, M4]
  expect:
    Resources/R/Properties/Items:
      [eu-west-1a EuWest1a, 443 443, 10.1.11.0/24 1011102410F35A88, Topic Topic, Stage Stage, dev-logs DevLogs, web Web]
Parameters: {Stage: {Type: String, Default: dev}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  R:
    Type: Custom::Probe
    Properties:
      Items:
        Fn::Map:
          - !Sub "${x::Key} ${x::Id}"
          - x: [eu-west-1a, 443, 10.1.11.0/24, !Ref Topic, !Ref Stage, !Sub "${Stage}-logs", {Key: web, Port: 80}]
---
Case:
  name: a body and the list of a join are spliced in a custom resource too
  rules: [M1, S5]
  expect: {Resources/R/Properties: {Mapped: [a, b, a, b], Joined: s+a+b+p+q}}
Parameters: {Names: {Type: CommaDelimitedList, Default: "a,b"}}
Conditions: {C: !Equals [a, a]}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Mapped: {"Fn::Map": [!Ref Names, {x: [1, 2]}]}
      Joined: !Join ["+", [s, !Ref Names, !If [C, [p, q], []]]]
---
Case: {name: an item of a deploy-time list has no key, rules: [M4, F2], fails: [Subnet, Key]}
Resources:
  Subnet: {Map: {zone: {"Fn::Take": [2, !GetAZs ""]}}, Type: AWS::EC2::Subnet}
---
Case:
  name: regrouping a collection renames nothing
  rules: [M4, H1, H3, H7, F7]
  expect: {Resources/: [Topic, QueueA, QueueB, AlarmTopic, AlarmA, AlarmB], Resources/AlarmB/Properties/Of: <QueueB>}
Locals:
  Fixed: [!Ref Topic, left-out]
  All: {"Fn::Concat": [{"Fn::Take": [1, !Ref Fixed]}, !Ref Queue]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: !Ref All}, Type: Custom::Probe, Properties: {Of: !Ref x}}
---
Case:
  name: bodies of every kind
  rules: [M1]
  probe:
    Constant: [same, same]
    Empty: []
    Repeated: [b, a, b]
    Objects: [{}, {}]
    Dropped: []
    Sometimes: [b]
    Ranges: [0, 0, 1]
    Lists: [a, b, c]
    Splits: [a, b, c]
    Fields: [80, 443, 22]
Probe:
  Constant: {Fn::Map: [same, {x: [a, b]}]}
  Empty: {Fn::Map: [!Ref x, {x: []}, {}]}
  Repeated: {Fn::Map: [!Ref x, {x: [b, a, b]}]}
  Objects: {Fn::Map: [{}, {x: [a, b]}]}
  Dropped: {Fn::Map: [!Ref AWS::NoValue, {x: [a, b]}]}
  Sometimes: {Fn::Map: [!If [!Equals [!Ref x, a], !Ref AWS::NoValue, !Ref x], {x: [a, b]}]}
  Ranges: {Fn::Map: [{Fn::Range: !Ref x}, {x: [0, 1, 2]}]}
  Lists: {Fn::Map: [!Ref x, {x: [[a, b], [], [c]]}]}
  Splits: {Fn::Map: [!Split ["-", !Ref x], {x: [a-b, c]}]}
  Fields: {Fn::Map: [!GetAtt x.Ports, {x: [{Ports: [80, 443]}, {Ports: [22]}]}]}
---
Case:
  name: a dropped body leaves no trace
  rules: [M1, H6]
  written: {Items: [a], Size: 1}
Locals: {Items: {Fn::Map: [!GetAtt x.Name, {x: [{Name: a}, {Name: !Ref AWS::NoValue}]}]}}
Probe: {Items: !Ref Items, Size: {Fn::Length: !Ref Items}}
---
Case:
  name: a body that is a list under a named condition is spliced at deployment
  rules: [M1, S2]
  fixed: []
  probe: {Items: [a, b]}
  redeploy: [{parameters: {Stage: prod}, probe: {Items: [a, a-replica, b, b-replica]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe:
  Items: {Fn::Map: [!If [IsProd, [!Ref x, !Sub "${x}-replica"], !Ref x], {x: [a, b]}]}
---
Case:
  name: a map is well formed
  rules: [M1, M5, M6, L1]
  refused: {Text: [Fn::Map], Short: [Fn::Map], Long: [Fn::Map], NoVariable: [], NoLoop: [], Bare: [], Options: [], Sibling: [Fn::Map]}
Probe:
  Text: {Fn::Map: text}
  Short: {Fn::Map: [a]}
  Long: {Fn::Map: [a, {x: [a]}, {}, {}]}
  NoVariable: {Fn::Map: [a, {}]}
  NoLoop: {Fn::Map: [a, []]}
  Bare: {Fn::Map: [a, [a, b]]}
  Options: {Fn::Map: [a, {x: [a]}, Shortest]}
  Sibling: {Fn::Map: [a, {x: [a]}], Where: true}
---
Case:
  name: a Sub with no variable left is a plain string
  rules: [M2]
  written:
    Plain: [a-1, true-1, 1.5-1]
    Escaped: ["a ${HOME}"]
    Live: [{Fn::Sub: "${AWS::StackName}-a"}]
    Untouched: [{Fn::Sub: constant}]
Probe:
  Plain: {Fn::Map: [!Sub "${x}-${y}", [{x: [a, true, 1.5]}, {y: [1]}]]}
  Escaped: {Fn::Map: [!Sub "${x} ${!HOME}", {x: [a]}]}
  Live: {Fn::Map: [!Sub "${AWS::StackName}-${x}", {x: [a]}]}
  Untouched: {Fn::Map: [!Sub constant, {x: [a]}]}
---
Case:
  name: text stays text where it meets the text beside it
  rules: [M2, G4]
  probe:
    Before: ["stack${Topic}"]
    After: ["stack${Topic}"]
    Between: ["stack${Topic}"]
    Pair: ["stack${Topic}"]
    Unclosed: ["stack-${"]
    Bang: ["stack-${!a}"]
    BeforeHole: ["$stack", "${stack"]
    Own: ["${Topic}/own"]
Locals: {Odd: ["${"], Bang: ["${!a}"], Whole: ["${Topic}"]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Before: {Fn::Map: [!Sub "${AWS::StackName}${x}{Topic}", {x: [$]}]}
  After: {Fn::Map: [!Sub "${AWS::StackName}$${x}", {x: ["{Topic}"]}]}
  Between: {Fn::Map: [!Sub "${AWS::StackName}$${x}{Topic}", {x: [""]}]}
  Pair: {Fn::Map: [!Sub "${AWS::StackName}${x}${y}", {x: [$], y: ["{Topic}"]}]}
  Unclosed: {Fn::Map: [!Sub "${AWS::StackName}-${x}", {x: !Ref Odd}]}
  Bang: {Fn::Map: [!Sub "${AWS::StackName}-${x}", {x: !Ref Bang}]}
  BeforeHole: {Fn::Map: [!Sub "${x}${AWS::StackName}", {x: [$, !Ref Odd]}]}
  Own: {Fn::Map: [!Sub ["${x}/${Topic}", {Topic: own}], {x: !Ref Whole}]}
---
Case:
  name: deploy-time items of every kind work in a Sub
  rules: [M2]
  exports: {one: first, two: second}
  probe:
    Items: [(stack-a stack-a), (<Topic>+b <Topic>+b), (yes yes), (eu-west-1b eu-west-1b), (own own)]
    Two: [first second]
    Beside: [first own1 own2 own3]
    Captured: [<Topic>-<Topic.TopicName> own]
Conditions: {IsOurs: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Items:
    Fn::Map:
      - !Sub (${x} ${x})
      - x:
          - !Sub ${AWS::StackName}-a
          - !Join [+, [!Ref Topic, b]]
          - !Join ["", [!If [IsOurs, "yes", "no"]]]
          - !Select [1, !GetAZs ""]
          - !Sub ["${v}", {v: own}]
  Two: {Fn::Map: [!Sub "${x.A} ${x.B}", {x: [{A: !ImportValue one, B: !ImportValue two}]}]}
  Beside: {Fn::Map: [!Sub ["${x} ${x1} ${x2} ${X}", {x1: own1, x2: own2, X: own3}], {x: [!ImportValue one]}]}
  Captured: {Fn::Map: [!Sub ["${x} ${Topic}", {Topic: own}], {x: [!Sub "${Topic}-${Topic.TopicName}"]}]}
---
Case:
  name: a Sub's own variable wins over a local and a family
  rules: [M2, H1]
  probe: {Text: own mine}
Locals: {Name: local}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe: {Text: !Sub ["${Name} ${Queue}", {Name: own, Queue: mine}]}
---
Case:
  name: only text goes into a Sub
  rules: [M2, R3]
  refused: {List: [list], Object: [], Nothing: [NoValue], Own: [list]}
Probe:
  List: {Fn::Map: [!Sub "${x}", {x: [[a, b]]}]}
  Object: {Fn::Map: [!Sub "${x}", {x: [{Key: a}]}]}
  Nothing: {Fn::Map: [!Sub "${x}${y}", {x: [a, b], y: [1]}, {Zip: Longest}]}
  Own: {Fn::Map: [!Sub ["${v}", {v: !Ref x}], {x: [[a, b]]}]}
---
Case:
  name: the index, key and ID are used as the variable is
  rules: [M3]
  probe:
    Values: [{Index: 0, Key: my-app, Id: MyApp, Zone: eu-west-1a}, {Index: 1, Key: a.b, Id: AB2E7336DC, Zone: eu-west-1b}]
    Loops: ["00", "01", "10", "11"]
    Zipped: ["00", "11"]
    Spliced: [0a, 1b, 2c]
    Counted: [0, 0, 1]
    Outer: [a0, b1]
Probe:
  Values:
    Fn::Map:
      - {Index: !Ref x::Index, Key: !Ref x::Key, Id: !Ref x::Id, Zone: !Select [!Ref x::Index, !GetAZs ""]}
      - x: [my-app, a.b]
  Loops: {Fn::Map: [!Sub "${x::Index}${y::Index}", [{x: [a, b]}, {y: [c, d]}]]}
  Zipped: {Fn::Map: [!Sub "${x::Index}${y::Index}", {x: [a, b], y: [c, d]}]}
  Spliced: {Fn::Map: [!Sub "${x::Index}${x}", {x: [a, !Ref AWS::NoValue, !Split [",", "b,c"]]}]}
  Counted: {Fn::Map: [{Fn::Range: !Ref x::Index}, {x: [a, b, c]}]}
  Outer: {Fn::Map: [{Fn::Map: [!Sub "${x::Key}${x::Index}", {y: [z]}]}, {x: [a, b]}]}
---
Case:
  name: some items have no key
  rules: [M3, M4]
  refused: {Float: [], Boolean: [], Attribute: [], Import: [], Pseudo: [], Record: [], Unknown: [], List: [], Taken: []}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Float: {Fn::Map: [!Ref x::Key, {x: [1.5]}]}
  Boolean: {Fn::Map: [!Ref x::Id, {x: [yes]}]}
  Attribute: {Fn::Map: [!Ref x::Key, {x: [!GetAtt Topic.TopicName]}]}
  Import: {Fn::Map: [!Ref x::Key, {x: [!ImportValue name]}]}
  Pseudo: {Fn::Map: [!Ref x::Key, {x: [!Ref AWS::StackName]}]}
  Record: {Fn::Map: [!Ref x::Key, {x: [{Name: a}]}]}
  Unknown: {Fn::Map: [!Ref x::Key, {x: [{Key: !GetAtt Topic.TopicName}]}]}
  List: {Fn::Map: [!Ref x::Key, {x: [[a]]}]}
  Taken: {Fn::Map: [!Ref x::Key, {x: {Fn::Take: [1, !GetAZs ""]}}]}
---
Case:
  name: the first kind of key that fits is taken
  rules: [M4]
  fixed: [Names, Stage]
  probe:
    Entries: [first, second, third]
    Members: [a, a, a, a]
    Names: [QueueA, Topic, Extra, Path]
    Records: [dev, "7"]
    Known: [n1, "-1", dev-x]
Parameters:
  Stage: {Type: String, Default: dev}
  Extra: {Type: String, Default: value}
  Path: {Type: "AWS::SSM::Parameter::Value<String>", Default: /path}
  Names: {Type: CommaDelimitedList, Default: n1}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Entries: {Fn::Map: [!Ref x::Key, {x: {first: {Key: inner}, second: !Ref Queue.a, third: !Ref Topic}}, {Sorted: true}]}
  Members: {Fn::Map: [!Ref x::Key, {x: [!Ref Queue.a, !GetAtt Queue.a.Arn, !Ref Queue, !GetAtt Queue.*.Arn]}]}
  Names: {Fn::Map: [!Ref x::Key, {x: [!Ref QueueA, !Ref Topic, !Ref Extra, !Ref Path]}]}
  Records: {Fn::Map: [!Sub "${x::Key}", {x: [{Key: !Ref Stage, Arn: !Ref Topic}, {Key: 7}]}]}
  Known: {Fn::Map: [!Sub "${x::Key}", {x: [!Ref Names, -1, !Join ["-", [!Ref Stage, x]]]}]}
---
Case:
  name: a key travels with its item
  rules: [M4]
  probe:
    Variable: [first, second]
    Local: [a, Topic]
    Chosen: [a, Topic]
    InPlace: [a]
    Concat: [first, second, a]
    Take: [first]
    Inner: [first, second]
Locals:
  Values: {Fn::Map: [!Ref v, {v: {first: 1, second: 1}}, {Sorted: true}]}
  Arn: !GetAtt Queue.a.Arn
  Named: !Ref Topic
Conditions: {Always: !Equals [a, a]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Variable: {Fn::Map: [!Ref x::Key, {x: !Ref Values}]}
  Local: {Fn::Map: [!Ref x::Key, {x: [!Ref Arn, !Ref Named]}]}
  Chosen: {Fn::Map: [!Ref x::Key, {x: [!If [Always, !Ref Arn, z], !If [Always, [!Ref Named], []]]}]}
  InPlace: {Fn::Map: [!Ref x::Key, {x: [!If [true, !Ref Arn, z]]}]}
  Concat: {Fn::Map: [!Ref x::Key, {x: {Fn::Concat: [!Ref Values, [!Ref Arn]]}}]}
  Take: {Fn::Map: [!Ref x::Key, {x: {Fn::Take: [1, !Ref Values]}}]}
  Inner: {Fn::Map: [!Ref y::Key, [{x: !Ref Values}, {y: [!Ref x]}]]}
---
Case:
  name: a computed item stays live in a list that needs no key
  rules: [M4, G6]
  fixed: []
  probe: {Items: [dev-logs]}
  redeploy: [{parameters: {Stage: prod}, probe: {Items: [prod-logs]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Probe: {Items: {Fn::Map: [!Ref x, {x: [!Sub "${Stage}-logs"]}]}}
---
Case:
  name: more ways to zip
  rules: [M5]
  probe:
    Nothing: []
    Three: [a1p, b0-]
    First: [{X: a, Y: 1}, {Y: 2}]
    Items: [a, 1, b]
    InProduct: [a1p, a1q]
    EmptyLoop: []
    Ragged: [a0, c0, c1]
    Records: [{Port: 1}, {Port: 9}]
Probe:
  Nothing: {Fn::Map: [!Ref x, {x: [a], y: []}, {Zip: Shortest}]}
  Three: {Fn::Map: [!Sub "${x}${y}${z}", {x: [a, b], y: [1], z: [p]}, {Zip: Longest, Defaults: {y: 0, z: "-"}}]}
  First: {Fn::Map: [{X: !Ref x, Y: !Ref y}, {x: [a], y: [1, 2]}, {Zip: Longest}]}
  Items: {Fn::Map: [{Fn::Concat: [[!Ref x, !Ref y]]}, {x: [a, b], y: [1]}, {Zip: Longest}]}
  InProduct: {Fn::Map: [!Sub "${x}${y}${z}", [{x: [a, b], y: [1]}, {z: [p, q]}], {Zip: Shortest}]}
  EmptyLoop: {Fn::Map: [!Ref x, [{x: [a]}, {y: []}]]}
  Ragged: {Fn::Map: [!Sub "${x.Key}${i}", [{x: [{Key: a, N: 1}, {Key: b, N: 0}, {Key: c, N: 2}]}, {i: {Fn::Range: !GetAtt x.N}}]]}
  Records: {Fn::Map: [{Port: !GetAtt y.Port}, {x: [a, b], y: [{Port: 1}]}, {Zip: Longest, Defaults: {y: {Port: 9}}}]}
---
Case:
  name: every length is given
  rules: [M5, K4]
  refused: {Three: [first, second, third, "4", "5", "6"], Blank: [first, second, "0", "4"]}
Parameters: {Names: {Type: CommaDelimitedList, Default: ""}}
Probe:
  Three: {Fn::Map: [a, {first: {Fn::Range: 4}, second: {Fn::Range: 5}, third: {Fn::Range: 6}}]}
  Blank: {Fn::Map: [a, {first: {Fn::Range: 4}, second: !Ref Names}]}
---
Case:
  name: a collection sees neither the variables zipped with it nor later ones
  rules: [M6, M5]
  probe: {Zipped: [outer/inner], Later: [outer/inner], After: [inner, outer]}
Probe:
  Zipped: {Fn::Map: [{Fn::Map: [!Sub "${x}/${y}", {y: [inner], x: [!Ref y]}]}, {y: [outer]}]}
  Later: {Fn::Map: [{Fn::Map: [!Sub "${x}/${y}", [{x: [!Ref y]}, {y: [inner]}]]}, {y: [outer]}]}
  After: {Fn::Map: [{Fn::Concat: [{Fn::Map: [!Ref y, {y: [inner]}]}, [!Ref y]]}, {y: [outer]}]}
---
Case: {name: a collection cannot be a variable that it does not see, rules: [M6, M5], refused: {Zipped: [rows], Later: [rows]}}
Probe:
  Zipped: {Fn::Map: [{Id: !Ref x}, {rows: [[a]], x: !Ref rows}]}
  Later: {Fn::Map: [{Id: !Ref x}, [{x: !Ref rows}, {rows: [[a]]}]]}
---
Case:
  name: names that a variable may have
  rules: [M6]
  probe: {Items: [a b c d]}
Mappings: {Sizes: {a: {b: c}}}
Conditions: {IsProd: !Equals [a, b]}
Outputs: {Url: {Value: u}}
Probe:
  Items: {Fn::Map: [!Sub "${my_Var2} ${Sizes} ${IsProd} ${Url}", {my_Var2: [a], Sizes: [b], IsProd: [c], Url: [d]}]}
---
Case:
  name: names that a variable may not have
  rules: [M6]
  refused:
    {Digit: [1x], Underscore: [_x], Dash: [a-b], Dot: [a.b], Accent: [é], Blank: [], Resource: [Topic], Family: [Queue], Local: [Size]}
Locals: {Size: 1}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Fn::Map::Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Digit: {Fn::Map: [a, {1x: [a]}]}
  Underscore: {Fn::Map: [a, {_x: [a]}]}
  Dash: {Fn::Map: [a, {a-b: [a]}]}
  Dot: {Fn::Map: [a, {a.b: [a]}]}
  Accent: {Fn::Map: [a, {é: [a]}]}
  Blank: {Fn::Map: [a, {"": [a]}]}
  Resource: {Fn::Map: [a, {Topic: [a]}]}
  Family: {Fn::Map: [a, {Queue: [a]}]}
  Local: {Fn::Map: [a, {Size: [a]}]}
---
Case:
  name: a condition in a collection is decided
  rules: [M6, G6]
  fixed: [Stage]
  written: {Whole: [d], Item: [a, d], Entry: [a=1, b=3], Local: [d], Nothing: []}
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Names: [!If [IsProd, p, d]]}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe:
  Whole: {Fn::Map: [!Ref x, {x: !If [IsProd, [p], [d]]}]}
  Item: {Fn::Map: [!Ref x, {x: [a, !If [IsProd, p, d], !If [IsProd, p, !Ref AWS::NoValue]]}]}
  Entry:
    Fn::Map:
      - !Sub ${x::Key}=${x}
      - x: {a: 1, b: !If [IsProd, 2, 3], c: !If [IsProd, 4, !Ref AWS::NoValue], d: !Ref AWS::NoValue}
      - Sorted: true
  Local: {Fn::Map: [!Ref x, {x: !Ref Names}]}
  Nothing: {Fn::Map: [!Ref x, {x: !If [IsProd, [p], !Ref AWS::NoValue]}]}
---
Case:
  name: a condition in a field of an item stays live
  rules: [M6, G6]
  fixed: []
  probe: {Items: [{Size: 1, Text: a1}]}
  redeploy: [{parameters: {Stage: prod}, probe: {Items: [{Size: 2, Text: a2}]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe:
  Items: {Fn::Map: [{Size: !GetAtt x.Size, Text: !Sub "a${x.Size}"}, {x: [{Size: !If [IsProd, 2, 1]}]}]}
---
Case:
  name: a condition in a collection must be known
  rules: [M6]
  refused: {Whole: ["AWS::StackName"], Item: ["AWS::StackName"], Entry: ["AWS::StackName"], Undeclared: [IsMian]}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Probe:
  Whole: {Fn::Map: [!Ref x, {x: !If [IsMain, [a], [b]]}]}
  Item: {Fn::Map: [!Ref x, {x: [!If [IsMain, a, b]]}]}
  Entry: {Fn::Map: [!Ref x, {x: {k: !If [IsMain, a, b]}}, {Sorted: true}]}
  Undeclared: {Fn::Map: [!Ref x, {x: !If [IsMian, [a], [b]]}]}
---
Case:
  name: what is no collection
  rules: [M6]
  refused: {Literal: [Fn::Split], Subbed: [Fn::Split], Joined: [Fn::Split], Item: [Fn::Split], Number: [], Resource: [], Null: []}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Literal: {Fn::Map: [!Ref x, {x: "a,b"}]}
  Subbed: {Fn::Map: [!Ref x, {x: !Sub "${AWS::Region},b"}]}
  Joined: {Fn::Map: [!Ref x, {x: !Join [",", [a, b]]}]}
  Item: {Fn::Map: [!Ref y, [{x: [a]}, {y: !Ref x}]]}
  Number: {Fn::Map: [!Ref x, {x: 3}]}
  Resource: {Fn::Map: [!Ref x, {x: !Ref Topic}]}
  Null: {Fn::Map: [!Ref x, {x: null}]}
---
Case:
  name: a collection with a written list in it is a list of lists
  rules: [M6, S4]
  probe: {Items: [{V: [a, b]}, {V: [0, 1]}]}
Probe: {Items: {Fn::Map: [{V: !Ref x}, {x: [[a, b], {Fn::Range: 2}]}]}}
---
Case:
  name: options that are unknown or do not apply to a list
  rules: [M5, M7, F2, F4, F8]
  refused: {Unknown: [Limit], A: [Key], B: [LogicalId], C: [BatchSize], D: [Shortest, Longest], E: [Sorted], F: [Defaults, other]}
Probe:
  Unknown: {Fn::Map: [a, {x: [a]}, {Limit: 1}]}
  A: {Fn::Map: [a, {x: [a]}, {Key: !Ref x}]}
  B: {Fn::Map: [a, {x: [a]}, {LogicalId: !Ref x}]}
  C: {Fn::Map: [a, {x: [a]}, {BatchSize: 1}]}
  D: {Fn::Map: [a, {x: [a], y: [b]}, {Zip: Middle}]}
  E: {Fn::Map: [a, {x: {a: 1}}, {Sorted: maybe}]}
  F: {Fn::Map: [a, {x: [{}]}, {Defaults: {other: {A: 1}}}]}
