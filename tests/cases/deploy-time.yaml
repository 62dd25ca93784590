Case:
  name: lists whose values come at deployment
  rules: [D1, H7]
  exports: {subnets: "s1,s2,s3"}
  expect:
    Resources/: [SubnetA, SubnetB, Mount0, Mount1, Block0, Block1, Block2]
    Resources/SubnetB/Properties/AvailabilityZone: eu-west-1b
    Resources/Mount1/Properties/SubnetId: s2
    Resources/Block2/Properties/CidrBlock: <cidr 2>
Resources:
  Subnet:
    Map: {name: [a, b], zone: !GetAZs ""}
    MapOptions: {Key: !Ref name}
    Type: AWS::EC2::Subnet
    Properties: {AvailabilityZone: !Ref zone}
  Mount:
    Map: {id: {"Fn::Take": [2, !ImportValue subnets]}}
    MapOptions: {Key: !Ref "id::Index"}
    Type: AWS::EFS::MountTarget
    Properties: {SubnetId: !Ref id}
  Block:
    Map: {cidr: !Cidr [10.0.0.0/16, 3, 8]}
    MapOptions: {Key: !Ref "cidr::Index"}
    Type: AWS::EC2::Subnet
    Properties: {CidrBlock: !Ref cidr}
---
Case: {name: no length is given, rules: [D1, K2], fails: [Subnet, "Fn::GetAZs", "Fn::Take"]}
Resources:
  Subnet: {Map: {zone: !GetAZs ""}, Type: AWS::EC2::Subnet}
---
Case:
  name: text is mapped over an import of any length
  rules: [D2]
  exports: {buckets: "a,b"}
  expect:
    Resources/R/Properties: {Arns: ["arn:aws:s3:::a/*", "arn:aws:s3:::b/*"], Subjects: ["CN=a,O=us", "CN=b,O=us"]}
  redeploy:
    - exports: {buckets: z}
      expect: {Resources/R/Properties/Arns: ["arn:aws:s3:::z/*"]}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Arns: {"Fn::Map": [!Sub "arn:${AWS::Partition}:s3:::${b}/*", {b: {"Fn::ImportList": buckets}}]}
      Subjects: {"Fn::Map": [!Sub "CN=${b},O=us", {b: !ImportValue buckets}]}
---
Case:
  name: an import is spliced among strings
  rules: [D3, S2]
  parameters: {A: "1"}
  exports: {more: "m,n"}
  expect: {Resources/R/Properties: {SecurityGroups: ["a || b", "c,d|", m, n, <Topic>], SecurityGroupIds: [m, n, z]}}
  redeploy:
    - parameters: {A: "0"}
      expect: {Resources/R/Properties: {SecurityGroups: ["a || b", "c,d|", <Topic>], SecurityGroupIds: []}}
Parameters: {A: {Type: String}}
Conditions: {IsA: !Equals [!Ref A, "1"]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  R:
    Type: AWS::EC2::Instance
    Properties:
      SecurityGroups: ["a || b", "c,d|", !If [IsA, {"Fn::ImportList": more}, []], !Ref Topic]
      SecurityGroupIds: [!If [IsA, {"Fn::ImportList": more}, []], !If [IsA, [z], []]]
---
Case: {name: an import cannot be spliced among objects, rules: [D3], fails: [Tags]}
Resources:
  R: {Type: AWS::SQS::Queue, Properties: {Tags: [{Key: a, Value: b}, {"Fn::ImportList": more}]}}
---
Case: {name: a list that may be empty is not mapped at deploy time, rules: [D2], fails: [Arns]}
Parameters: {Buckets: {Type: "AWS::SSM::Parameter::Value<List<String>>", Default: /app/buckets}}
Resources:
  R: {Type: Custom::Probe, Properties: {Arns: {"Fn::Map": [!Sub "arn:aws:s3:::${b}*", {b: !Ref Buckets}]}}}
---
Case:
  name: a block for each zone, counted from the list
  rules: [D1, H6]
  expect: {Resources/SubnetB/Properties/CidrBlock: <cidr 1>}
Parameters: {Zones: {Type: CommaDelimitedList, Default: "a,b"}}
Resources:
  Subnet:
    Map: {zone: !Ref Zones, cidr: !Cidr [10.0.0.0/16, {"Fn::Length": !Ref Zones}, 8]}
    MapOptions: {Key: !Ref zone}
    Type: AWS::EC2::Subnet
    Properties: {CidrBlock: !Ref cidr}
---
Case:
  name: any list of unknown length can be taken from or zipped
  rules: [D1, H7]
  parameters: {Stored: "s1,s2,s3"}
  exports: {names: "p,q,r"}
  attributes: {Endpoint.DnsEntries: [d1, d2]}
  probe:
    Stored: [{V: s1}, {V: s2}]
    Attribute: [{V: d1}]
    Split: [{V: st}, {V: ck}]
    Mixed: [{V: a}, {V: p}, {V: q}]
    Three: [a p eu-west-1a 0, b q eu-west-1b 1]
    Nothing: []
    Chosen: [ap]
    Blocks: [0<cidr 0>, 1<cidr 1>]
Parameters: {Stored: {Type: "AWS::SSM::Parameter::Value<List<String>>"}, Count: {Type: Number, Default: 2}}
Conditions: {Always: !Equals [a, a]}
Resources:
  Endpoint: {Type: AWS::EC2::VPCEndpoint}
Probe:
  Stored: {Fn::Map: [{V: !Ref x}, {x: {Fn::Take: [2, !Ref Stored]}}]}
  Attribute: {Fn::Map: [{V: !Ref x}, {x: {Fn::Take: [1, !GetAtt Endpoint.DnsEntries]}}]}
  Split: {Fn::Map: [{V: !Ref x}, {x: {Fn::Take: [2, !Split [a, !Ref AWS::StackName]]}}]}
  Mixed: {Fn::Map: [{V: !Ref x}, {x: {Fn::Take: [3, [a, {Fn::ImportList: names}]]}}]}
  Three: {Fn::Map: [!Sub "${x} ${y} ${z} ${z::Index}", {x: [a, b], y: {Fn::ImportList: names}, z: !GetAZs ""}]}
  Nothing: {Fn::Map: [!Ref y, {x: [], y: !GetAZs ""}]}
  Chosen: {Fn::Map: [!Sub "${x}${y}", {x: [a], y: !If [Always, !ImportValue names, []]}]}
  Blocks: {Fn::Map: [!Sub "${x::Index}${x}", {x: !Cidr [!GetAtt Endpoint.Block, !Ref Count, 8]}]}
---
Case:
  name: a collection of unknown length suggests Take
  rules: [D1, D2]
  refused: {Both: [Fn::Take], Loop: [Fn::Take], Among: [Fn::Take], Object: [Fn::Take], Blocks: ["2", "3"], Count: []}
Probe:
  Both: {Fn::Map: [!Sub "${x}${y}", {x: !GetAZs "", y: !ImportValue names}]}
  Loop: {Fn::Map: [{X: !Ref x, Y: !Ref y}, [{x: [a]}, {y: !GetAZs ""}]]}
  Among: {Fn::Map: [{X: !Ref x}, {x: [a, !GetAZs ""]}]}
  Object: {Fn::Map: [{Zone: !Ref x}, {x: !GetAZs ""}]}
  Blocks: {Fn::Map: [!Ref y, {x: [a, b], y: !Cidr [10.0.0.0/16, 3, 8]}]}
  Count: {Fn::Map: [{X: !Ref x}, {x: !Cidr [10.0.0.0/16, !ImportValue count, 8]}]}
---
Case:
  name: text of any kind is mapped over a list of any length
  rules: [D2]
  fixed: [Stage]
  exports: {names: "p,q", cdk: "p,1||q"}
  probe:
    Zones: [dev/eu-west-1a, dev/eu-west-1b, dev/eu-west-1c]
    Bare: [p, q]
    Delimited: ["||p,1|", "||q|"]
    Marks: ["${a}|,;p||,", "${a}|,;q||,"]
    Outer: [a-p, a-q, b-p, b-q]
    Spliced: [first, p*, q*]
    Joined: p* q*
    Local: [(p), (q)]
  expect: {Outputs/Out/Value: "p*,q*"}
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Names: {Fn::ImportList: names}}
Probe:
  Zones: {Fn::Map: [!Sub "${Stage}/${x}", {x: !GetAZs ""}]}
  Bare: {Fn::Map: [!Ref x, {x: !ImportValue names}]}
  Delimited: {Fn::Map: [!Sub "||${x}|", {x: {Fn::ImportList: [cdk, "||"]}}]}
  Marks: {Fn::Map: [!Sub "${!a}|,;${x}||,", {x: !ImportValue names}]}
  Outer: {Fn::Map: [{Fn::Map: [!Sub "${y}-${x}", {x: !ImportValue names}]}, {y: [a, b]}]}
  Spliced: [first, {Fn::Map: [!Sub "${x}*", {x: !ImportValue names}]}]
  Joined: !Join [" ", {Fn::Map: [!Sub "${x}*", {x: !ImportValue names}]}]
  Local: {Fn::Map: [!Sub "(${x})", {x: !Ref Names}]}
Outputs: {Out: {Value: {Fn::Map: [!Sub "${x}*", {x: !ImportValue names}]}}}
---
Case:
  name: bodies that need the length
  rules: [D2, D1]
  refused: {Twice: [], Never: [], Unknown: [], Index: [], Filtered: [], Wrapped: []}
Probe:
  Twice: {Fn::Map: [!Sub "${x}/${x}", {x: !ImportValue names}]}
  Never: {Fn::Map: [constant, {x: !ImportValue names}]}
  Unknown: {Fn::Map: [!Sub "${AWS::StackName}/${x}", {x: !ImportValue names}]}
  Index: {Fn::Map: [!Sub "${x::Index}/${x}", {x: !ImportValue names}]}
  Filtered: {Fn::Map: [!Sub "${x}*", {x: !ImportValue names}, {Where: !Equals [!Ref x, a]}]}
  Wrapped: {Fn::Map: [{Fn::Base64: !Ref x}, {x: !ImportValue names}]}
---
Case:
  name: lists that may be empty are not mapped as text
  rules: [D2]
  refused: {Topics: [], Attribute: [], Split: [], Nested: [], Output: [], Secret: []}
Parameters: {Tokens: {Type: CommaDelimitedList, NoEcho: true}}
Resources:
  Endpoint: {Type: AWS::EC2::VPCEndpoint}
  Child: {Type: AWS::CloudFormation::Stack}
Probe:
  Topics: {Fn::Map: [!Sub "${x}*", {x: !Ref AWS::NotificationARNs}]}
  Attribute: {Fn::Map: [!Sub "${x}*", {x: !GetAtt Endpoint.DnsEntries}]}
  Split: {Fn::Map: [!Sub "${x}*", {x: !Split [",", !Ref Endpoint]}]}
  Nested: {Fn::Map: [!Sub "${x}*", {x: !GetAtt Child.Outputs.Names}]}
  Output: {Fn::Map: [!Sub "${x}*", {x: {Fn::GetStackOutput: {StackName: Net, OutputName: Ids}}}]}
  Secret: {Fn::Map: [!Sub "${x}*", {x: !Ref Tokens}]}
---
Case:
  name: no item is damaged beside a deploy-time list
  rules: [D3]
  parameters: {Live: "l,1"}
  exports: {cdk: "p,1||q", names: "m,n"}
  fixed: []
  probe:
    Marks: ["", ",", "|", "||", "|||", ";", " ", "\n", "${x}", "{{resolve:ssm:/a:1}}", "p,1", q, "", m, "n", "|"]
    Live: ["l,1", m, "n"]
    Alone: [m, "n"]
Parameters: {Live: {Type: String}}
Probe:
  Marks: ["", ",", "|", "||", "|||", ";", " ", "\n", "${x}", "{{resolve:ssm:/a:1}}", {Fn::ImportList: [cdk, "||"]}, "",
    {Fn::ImportList: names}, "|"]
  Live: [!Ref Live, {Fn::ImportList: names}]
  Alone: [{Fn::ImportList: names}]
---
Case:
  name: a deploy-time list that turns out empty adds nothing
  rules: [D3, P3]
  type: AWS::EC2::Instance
  attributes: {Endpoint.DnsEntries: []}
  probe: {SecurityGroups: [a]}
Resources:
  Endpoint: {Type: AWS::EC2::VPCEndpoint}
Probe: {SecurityGroups: [a, !GetAtt Endpoint.DnsEntries]}
---
Case:
  name: a list whose parts are all off is empty, however they are switched
  rules: [D3, S2]
  fixed: []
  exports: {one: "m,n", two: p}
  probe: {Separate: [], Nested: [], Opposite: [p], Single: [], Members: []}
  redeploy:
    - {parameters: {A: "1"}, probe: {Separate: [m, "n"], Nested: [], Opposite: [m, "n"], Single: [m, "n"], Members: [<QueueA>]}}
    - {parameters: {B: "1"}, probe: {Separate: [p], Nested: [], Opposite: [p], Single: [z], Members: [p]}}
    - parameters: {A: "1", B: "1"}
      probe: {Separate: [m, "n", p], Nested: [p, z], Opposite: [m, "n"], Single: [z, m, "n"], Members: [<QueueA>, p]}
Parameters: {A: {Type: String, Default: "0"}, B: {Type: String, Default: "0"}}
Locals: {One: {Fn::ImportList: one}, Two: {Fn::ImportList: two}}
Conditions: {IsA: !Equals [!Ref A, "1"], IsB: !Equals [!Ref B, "1"]}
Resources:
  Queue: {Map: {x: [a]}, Condition: IsA, Type: AWS::SQS::Queue}
Probe:
  Separate: [!If [IsA, !Ref One, []], !If [IsB, !Ref Two, !Ref AWS::NoValue]]
  Nested: [!If [IsA, [!If [IsB, [!Ref Two, z], []]], []]]
  Opposite: [!If [IsA, !Ref One, []], !If [IsA, [], !Ref Two]]
  Single: [!If [IsB, z, !Ref AWS::NoValue], !If [IsA, !Ref One, []]]
  Members: [!Ref Queue.*, !If [IsB, !Ref Two, []]]
---
Case:
  name: more parts than one Or can hold
  rules: [D3, S2]
  max_bytes: 12000
  exports: {names: "m,n"}
  probe: {Items: []}
  redeploy: [{parameters: {Wanted: 0}, probe: {Items: [m, "n"]}}, {parameters: {Wanted: 20}, probe: {Items: [m, "n"]}}]
Parameters: {Wanted: {Type: String, Default: none}}
Conditions: {Is: {Map: {i: {Fn::Range: 21}}, Fn::Equals: [!Ref Wanted, !Ref i]}}
Probe:
  Items: {Fn::Map: [!If [Is.$i, {Fn::ImportList: names}, []], {i: {Fn::Range: 21}}]}
---
Case:
  name: a deploy-time list is not spliced among objects
  rules: [D3]
  refused: {Written: [], Mapped: [], Chosen: [], Concat: []}
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Probe:
  Written: [{Id: a}, {Fn::ImportList: names}]
  Mapped: [{Fn::Map: [{Id: !Ref x}, {x: [a]}]}, {Fn::ImportList: names}]
  Chosen: [!If [C, {Id: a}, !Ref AWS::NoValue], {Fn::ImportList: names}]
  Concat: {Fn::Concat: [[{Id: a}], !GetAZs ""]}
