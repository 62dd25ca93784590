Case: {name: too few to take, rules: [H7], fails: [Items, "3", "2"]}
Resources:
  R: {Type: Custom::Probe, Properties: {Items: {"Fn::Take": [3, [a, b]]}}}
---
Case:
  name: a network from one table
  rules: [H1, M7, M8, F4, F7]
  expect:
    Resources/: [Vpc, SubnetAPublic, SubnetBPublic, TableA, TableB, LinkA, LinkB]
    Resources/SubnetBPublic/Properties: {AvailabilityZone: eu-west-1b, CidrBlock: 10.7.32.0/20, VpcId: <Vpc>}
    Resources/LinkB/Properties: {Subnet: <SubnetBPublic>, Table: <TableB>, Cidr: <SubnetBPublic.CidrBlock>, Name: B <SubnetBPublic>}
Parameters: {ClassB: {Type: Number, Default: 7}}
Locals:
  Zones:
    B: {Zone: 1, Cidr: !Sub "10.${ClassB}.32.0/20"}
    A: {Zone: 0, Cidr: !Sub "10.${ClassB}.0.0/20"}
Resources:
  Vpc: {Type: AWS::EC2::VPC}
  Link:
    Map: {subnet: !Ref Subnets}
    Type: Custom::Probe
    Properties:
      Subnet: !Ref subnet
      Table: !Ref Table.${subnet}
      Cidr: !GetAtt subnet.CidrBlock
      Name: !Sub "${subnet::Key} ${subnet}"
  Table: {Map: {zone: !Ref Zones}, Type: AWS::EC2::RouteTable}
  Subnets:
    Map: {zone: !Ref Zones}
    MapOptions: {LogicalId: !Sub "Subnet${zone::Key}Public"}
    Type: AWS::EC2::Subnet
    Properties:
      AvailabilityZone: !Select [!GetAtt zone.Zone, !GetAZs ""]
      CidrBlock: !GetAtt zone.Cidr
      VpcId: !Ref Vpc
---
Case:
  name: one resource for each port of each service
  rules: [H1, M5, M7, M8]
  parameters: {Stage: prod}
  expect: {Resources/: [ListenerWeb80, ListenerWeb443, ListenerDb5432], Resources/ListenerWeb443/Properties/Port: 443}
Parameters: {Stage: {Type: String}}
Locals:
  Mine: !GetAtt Services.${Stage}
  Services:
    dev: {web: {Ports: [80]}}
    prod: {web: {Ports: [80, 443]}, db: {Ports: [5432]}}
Resources:
  Listener:
    Map: [{service: !Ref Mine}, {port: !GetAtt service.Ports}]
    MapOptions: {Key: !Sub "${service::Key}-${port}"}
    Type: Custom::Probe
    Properties: {Port: !Ref port}
---
Case:
  name: list membership as a condition, and a chain that skips what is not created
  rules: [H5, F7]
  expect: {Resources/: [QueueB, AlarmB]}
Parameters: {Wanted: {Type: CommaDelimitedList, Default: "b,c"}}
Conditions: {Is: {Map: {x: [a, b]}, "Fn::Contains": [!Ref Wanted, !Ref x]}}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: "Is.${x}", Type: AWS::SQS::Queue}
  Alarm: {Map: {queue: !Ref Queue}, Type: Custom::Probe, Properties: {Of: !GetAtt queue.QueueName}}
---
Case:
  name: a later key wins a merge, and an object can be mapped into one
  rules: [H4, M7, M11]
  expect: {Resources/R/Properties/Variables: {STAGE: b, DEBUG: "1", APP_X: 1, APP_Y: 2}}
Conditions: {C: !Equals [a, a]}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Variables:
        Fn::Merge:
          - {STAGE: a}
          - !If [C, {STAGE: b, DEBUG: "1"}, {}]
          - Fn::Map: [{"APP_${v::Key}": !Ref v}, {v: {Y: 2, X: 1}}]
---
Case:
  name: membership stays live, and a condition can be a value
  rules: [H5, M10, G6]
  parameters: {Count: 11}
  expect: {Resources/: [Many, RuleIn, RuleOut], Resources/RuleIn/Properties/Egress: false, Resources/RuleOut/Properties/Egress: true}
  redeploy: [{parameters: {Count: 1}, expect: {Resources/: [RuleIn, RuleOut]}}]
Parameters: {Count: {Type: Number}}
Conditions:
  HasMany: {"Fn::Contains": [{"Fn::Range": [2, 13]}, !Ref Count]}
  HasSix: {"Fn::Contains": [[6], !Ref Count]}
  Never: {"Fn::Contains": [[], !Ref Count]}
Resources:
  Many: {Condition: HasMany, Type: Custom::Probe}
  Six: {Condition: HasSix, Type: Custom::Probe}
  None: {Condition: Never, Type: Custom::Probe}
  Rule: {Map: {x: [in, out]}, Type: Custom::Probe, Properties: {Egress: !Equals [!Ref x, out]}}
---
Case:
  name: a local is used as a variable is, and stays live
  rules: [H1, G6]
  fixed: []
  output: {Locals: absent}
  probe: {Whole: {Memory: 128, Name: dev-app}, Field: 128, Text: dev-app/128/dev-app, Attribute: <Topic.TopicName>, Members: [<QueueA.Arn>]}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/Probe/Properties/Text: prod-app/128/prod-app}}]
Parameters: {Stage: {Type: String, Default: dev}}
Locals:
  Size: {Memory: 128, Name: !Ref Name}
  Name: !Sub ${Stage}-app
  Alerts: !Ref Topic
  Arns: !GetAtt Queue.Arn
  Nothing: !Ref AWS::NoValue
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Whole: !Ref Size
  Field: !GetAtt Size.Memory
  Text: !Sub ${Name}/${Size.Memory}/${Size.Name}
  Attribute: !GetAtt Alerts.TopicName
  Members: !Ref Arns
  Gone: !Ref Nothing
---
Case:
  name: a table is read by a parameter, a variable or another local
  rules: [H1, R2]
  fixed: [Stage]
  written: {Parameter: 128, InSub: 128 MB, Variable: [128, 512], Local: 512, Dotted: [1]}
Parameters: {Stage: {Type: String, Default: dev}}
Locals:
  Sizes: {dev: {Memory: 128}, prod: {Memory: 512}}
  Largest: prod
  Hosts: {example.com: 1}
Probe:
  Parameter: !GetAtt Sizes.${Stage}.Memory
  InSub: !Sub ${Sizes.${Stage}.Memory} MB
  Variable: {Fn::Map: [!GetAtt Sizes.$x.Memory, {x: [dev, prod]}]}
  Local: !GetAtt Sizes.${Largest}.Memory
  Dotted: {Fn::Map: [!GetAtt Hosts.$x, {x: [example.com]}]}
---
Case:
  name: a local that is not used fixes nothing
  rules: [H1, G6]
  fixed: []
  output: {Locals: absent}
Parameters: {Names: {Type: CommaDelimitedList}}
Locals: {Unused: {Fn::Map: [!Ref x, {x: !Ref Names}]}}
---
Case: {name: an empty Locals is removed, rules: [H1], output: {Locals: absent}}
Locals: {}
---
Case: {name: a missing field of a local lists the fields, rules: [H1, M8], refused: {Memory: [test, dev, prod]}}
Locals: {Sizes: {dev: 1, prod: 2}}
Probe:
  Memory: !GetAtt Sizes.test
---
Case: {name: locals in a cycle, rules: [H1], fails: [First, Second, Third]}
Locals: {First: [!Ref Second], Second: !Sub "${Third.Name}", Third: {Name: !Join ["", !Ref First]}}
Probe: {Items: !Ref First}
---
Case: {name: a cycle of locals that nothing uses, rules: [H1], fails: [First, Second]}
Locals: {First: !Ref Second, Second: !Ref First}
---
Case: {name: a local's name is its own, rules: [H1], errors: {Stage: [], Topic: []}}
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Stage: 1, Topic: 2}
Resources:
  Topic: {Type: AWS::SNS::Topic}
---
Case: {name: Locals is an object, rules: [H1], errors: {Locals: []}}
Locals: [a]
---
Case: {name: syntax is checked in a local that nothing uses, rules: [H1, G7], errors: {Locals.Unused: [Fn::Take]}}
Locals: {Unused: {Fn::Take: [1]}}
---
Case:
  name: ranges
  rules: [H2]
  written: {Count: [0, 1, 2], Text: [0, 1], Pair: [3, 4], Equal: [], Backwards: [], Negative: [-2, -1, 0], Computed: [0, 1]}
Probe:
  Count: {Fn::Range: 3}
  Text: {Fn::Range: "2"}
  Pair: {Fn::Range: ["3", 5]}
  Equal: {Fn::Range: [3, 3]}
  Backwards: {Fn::Range: [5, 3]}
  Negative: {Fn::Range: [-2, 1]}
  Computed: {Fn::Range: {Fn::Length: [a, b]}}
---
Case:
  name: a range takes known integers
  rules: [H2]
  refused: {Word: [three], Fraction: ["1.5"], Boolean: [], Empty: [], Three: [], Unknown: ["AWS::StackName"], Vast: []}
Probe:
  Word: {Fn::Range: three}
  Fraction: {Fn::Range: 1.5}
  Boolean: {Fn::Range: true}
  Empty: {Fn::Range: []}
  Three: {Fn::Range: [0, 10, 2]}
  Unknown: {Fn::Range: !Ref AWS::StackName}
  Vast: {Fn::Range: [-9223372036854775808, 9223372036854775807]}
---
Case:
  name: concatenation
  rules: [H3, S2]
  fixed: []
  probe: {None: [], Repeats: [a, a], Objects: [{A: 1}, {B: 2}], Rows: [[a], [b]], Nested: [a, b, 0], Chosen: [a], Joined: a+b}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/Probe/Properties/Chosen: [a, p, q]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe:
  None: {Fn::Concat: []}
  Repeats: {Fn::Concat: [[a], [], [a]]}
  Objects: {Fn::Concat: [[{A: 1}], [{B: 2}]]}
  Rows: {Fn::Concat: [[[a]], [[b]]]}
  Nested: {Fn::Concat: [{Fn::Concat: [[a], [b]]}, {Fn::Range: 1}]}
  Chosen: {Fn::Concat: [[a], !If [IsProd, [p, q], !Ref AWS::NoValue]]}
  Joined: !Join [+, {Fn::Concat: [[a], [b]]}]
---
Case: {name: only lists are concatenated, rules: [H3], refused: {Text: [Fn::Concat], Item: [list], Object: [list], Parameter: [list]}}
Parameters: {Stage: {Type: String, Default: dev}}
Probe:
  Text: {Fn::Concat: text}
  Item: {Fn::Concat: [[a], b]}
  Object: {Fn::Concat: [[a], {B: 1}]}
  Parameter: {Fn::Concat: [[a], !Ref Stage]}
---
Case:
  name: merging
  rules: [H4, G6]
  fixed: [Stage]
  written:
    None: {}
    Shallow: {A: {Y: 2}, B: [2]}
    Whole: {a: 0, b: 1}
    LastItem: {K: b}
    Chosen: {A: 1, C: 3}
    ChosenList: {A: 1}
    Live: {A: {Ref: Live}, B: {Fn::If: [IsMain, 1, 2]}}
    Locals: {A: 1, B: 2}
    Nested: {a1: 1, a2: 1}
Parameters: {Stage: {Type: String, Default: dev}, Live: {Type: String}}
Locals: {Base: {A: 1, B: 1}, More: [{B: 2}]}
Conditions: {IsDev: !Equals [!Ref Stage, dev], IsMain: !Equals [!Ref AWS::StackName, main]}
Probe:
  None: {Fn::Merge: []}
  Shallow: {Fn::Merge: [{A: {X: 1}, B: [1]}, {A: {Y: 2}, B: [2]}]}
  Whole: {Fn::Merge: {Fn::Map: [{"${x}": !Ref x::Index}, {x: [a, b]}]}}
  LastItem: {Fn::Merge: [{Fn::Map: [{K: !Ref x}, {x: [a, b]}]}]}
  Chosen: {Fn::Merge: [{A: 1}, !If [IsDev, !Ref AWS::NoValue, {B: 2}], !If [IsDev, [{C: 3}], []]]}
  ChosenList: {Fn::Merge: !If [IsDev, [{A: 1}], []]}
  Live: {Fn::Merge: [{A: !Ref Live}, {B: !If [IsMain, 1, 2]}]}
  Locals: {Fn::Merge: [!Ref Base, !Ref More]}
  Nested: {Fn::Merge: [{Fn::Map: [{Fn::Map: [{"${x::Key}${y::Key}": 1}, {y: {1: a, 2: b}}]}, {x: {a: 1}}]}]}
---
Case:
  name: a later NoValue removes a key
  rules: [H4]
  probe: {Variables: {A: 1}}
Probe: {Variables: {Fn::Merge: [{A: 1, B: 2}, {B: !Ref AWS::NoValue}]}}
---
Case:
  name: only known objects are merged
  rules: [H4]
  refused: {Text: [object], Function: [], Undecided: [IsMain], Unlisted: [Fn::Merge], Imported: []}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Text: {Fn::Merge: [{A: 1}, text]}
  Function: {Fn::Merge: [{A: 1}, !GetAtt Topic.Settings]}
  Undecided: {Fn::Merge: [!If [IsMain, {A: 1}, {}]]}
  Unlisted: {Fn::Merge: {A: 1}}
  Imported: {Fn::Merge: {Fn::ImportList: names}}
---
Case:
  name: membership compares whole items as text
  rules: [H5, M10]
  written: {Number: true, Boolean: true, Part: false, Cased: false, Empty: false, Blank: false, Given: a}
Parameters: {Names: {Type: CommaDelimitedList, Default: "ab, cd"}, None: {Type: CommaDelimitedList, Default: ""}}
Probe:
  Number: {Fn::Contains: [[80, 443], "443"]}
  Boolean: {Fn::Contains: [["true"], true]}
  Part: {Fn::Contains: [!Ref Names, a]}
  Cased: {Fn::Contains: [!Ref Names, AB]}
  Empty: {Fn::Contains: [[], a]}
  Blank: {Fn::Contains: [!Ref None, ""]}
  Given: !If [{Fn::Contains: [!Ref Names, cd]}, a, b]
---
Case:
  name: in Conditions the list is fixed and the value is live
  rules: [H5, G6]
  fixed: [Stages]
  probe: {Listed: 0, Unlisted: 1, Stack: 1, Many: 0}
  redeploy:
    - {parameters: {Stage: prod}, probe: {Listed: 1, Unlisted: 0, Stack: 1, Many: 0}}
    - {parameters: {Stage: 0}, expect: {Resources/Probe/Properties/Many: 1}}
    - {parameters: {Stage: 100}, expect: {Resources/Probe/Properties/Many: 1}}
    - {parameters: {Stage: 101}, expect: {Resources/Probe/Properties/Many: 0}}
Parameters: {Stages: {Type: CommaDelimitedList, Default: "test,prod"}, Stage: {Type: String, Default: dev}}
Conditions:
  Listed: {Fn::Contains: [!Ref Stages, !Ref Stage]}
  Unlisted: !Not [{Fn::Contains: [!Ref Stages, !Ref Stage]}]
  Stack: !And [{Fn::Contains: [[main, stack], !Ref AWS::StackName]}, !Equals [a, a]]
  Many: {Fn::Contains: [{Fn::Range: 101}, !Ref Stage]}
Probe: {Listed: !If [Listed, 1, 0], Unlisted: !If [Unlisted, 1, 0], Stack: !If [Stack, 1, 0], Many: !If [Many, 1, 0]}
---
Case:
  name: a named membership can be decided where it must be
  rules: [H5, M9]
  fixed: [Stage]
  written: {Items: [a]}
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsEarly: {Fn::Contains: [[dev, test], !Ref Stage]}}
Probe: {Items: {Fn::Map: [!Ref x, {x: [a]}, {Where: IsEarly}]}}
---
Case:
  name: membership that cannot be decided
  rules: [H5]
  refused: {Value: ["AWS::StackName"], List: [Fn::GetAZs], Item: ["AWS::StackName"], Text: [list], Short: [Fn::Contains]}
Probe:
  Value: !If [{Fn::Contains: [[a], !Ref AWS::StackName]}, a, b]
  List: !If [{Fn::Contains: [!GetAZs "", a]}, a, b]
  Item: !If [{Fn::Contains: [[!Ref AWS::StackName], a]}, a, b]
  Text: !If [{Fn::Contains: [abc, a]}, a, b]
  Short: !If [{Fn::Contains: [[a]]}, a, b]
---
Case: {name: in Conditions the list must still be known, rules: [H5], errors: {Conditions.IsZone: [Fn::GetAZs]}}
Conditions: {IsZone: {Fn::Contains: [!GetAZs "", eu-west-1a]}}
---
Case:
  name: a length is ours only where we need it or made the list
  rules: [H6]
  fixed: [Counted]
  output: {Conditions/IsPair: {Fn::Equals: [{Fn::Length: {Ref: Names}}, 2]}}
  written:
    Theirs: {Fn::Length: {Ref: Names}}
    InBody: [{Fn::Length: [a, b]}]
    Ours: 3
    Variable: [2, 0]
    Collection: [2]
    Option: [a]
    Local: 2
    Dropped: 1
Parameters: {Names: {Type: CommaDelimitedList}, Counted: {Type: CommaDelimitedList, Default: "a,b"}}
Locals: {Size: {Fn::Length: !Ref Counted}, Name: a}
Conditions: {IsPair: !Equals [{Fn::Length: !Ref Names}, 2]}
Probe:
  Theirs: {Fn::Length: !Ref Names}
  InBody: {Fn::Map: [{Fn::Length: [a, b]}, {x: [a]}]}
  Ours: {Fn::Length: [!Ref AWS::StackName, {Fn::Range: 2}]}
  Variable: {Fn::Map: [{Fn::Length: !Ref x}, {x: [[a, b], []]}]}
  Collection: {Fn::Map: [!Ref x, {x: [{Fn::Length: [a, b]}]}]}
  Option: {Fn::Map: [!Ref x, {x: [a]}, {Where: !Equals [{Fn::Length: !Split [",", "a,b"]}, 2]}]}
  Local: !Ref Size
  Dropped: {Fn::Length: [!Ref Name, !Ref AWS::NoValue]}
---
Case:
  name: a length that is ours must be known
  rules: [H6]
  refused: {Imported: [], Undecided: [IsMain], Text: [list]}
Locals: {Name: abc}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Probe:
  Imported: {Fn::Length: {Fn::ImportList: names}}
  Undecided: {Fn::Length: {Fn::Concat: [[a], !If [IsMain, [b], []]]}}
  Text: {Fn::Length: !Ref Name}
---
Case:
  name: taking
  rules: [H7]
  probe: {None: [], All: [a, b], Text: [a], Given: [n1], Zones: [eu-west-1a, eu-west-1b], NoZones: [], Blocks: [<cidr 0>], Skips: [a, b]}
Parameters: {Count: {Type: Number, Default: 1}, Names: {Type: CommaDelimitedList, Default: "n1,n2"}}
Conditions: {Never: !Equals [a, b]}
Probe:
  None: {Fn::Take: [0, [a]]}
  All: {Fn::Take: [2, [a, b]]}
  Text: {Fn::Take: ["1", [a, b]]}
  Given: {Fn::Take: [!Ref Count, !Ref Names]}
  Zones: {Fn::Take: [2, !GetAZs ""]}
  NoZones: {Fn::Take: [0, !GetAZs ""]}
  Blocks: {Fn::Take: [1, !Cidr [10.0.0.0/16, 4, 8]]}
  Skips: {Fn::Take: [2, [a, !Ref AWS::NoValue, !If [Never, z, !Ref AWS::NoValue], b]]}
---
Case:
  name: what cannot be taken
  rules: [H7]
  refused: {Given: ["5", "2"], Blocks: ["5", "4"], Negative: ["-1"], Unknown: ["AWS::StackName"], Text: [list], Swapped: []}
Parameters: {Names: {Type: CommaDelimitedList, Default: "a,b"}}
Probe:
  Given: {Fn::Take: [5, !Ref Names]}
  Blocks: {Fn::Take: [5, !Cidr [10.0.0.0/16, 4, 8]]}
  Negative: {Fn::Take: [-1, [a]]}
  Unknown: {Fn::Take: [!Ref AWS::StackName, [a]]}
  Text: {Fn::Take: [1, abc]}
  Swapped: {Fn::Take: [[a], 1]}
---
Case:
  name: taking from a choice of lists leaves the condition live
  rules: [H7, X4, S2, G6]
  fixed: []
  exports: {names: "p,q,r"}
  probe: {Items: [eu-west-1a, eu-west-1b], Written: [x]}
  redeploy: [{parameters: {Stage: prod}, probe: {Items: [p, q], Written: [a]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe:
  Items: {Fn::Take: [2, !If [IsProd, !ImportValue names, !GetAZs ""]]}
  Written: {Fn::Take: [1, !If [IsProd, [a, b], [x]]]}
