Case:
  name: deploy-time items in a list of known length
  rules: [K1, M2]
  exports: {other: imported}
  expect: {Resources/R/Properties/Items: ["<Bucket.Arn>/*", "<Topic>/*", imported/*]}
Resources:
  Bucket: {Type: AWS::S3::Bucket}
  Topic: {Type: AWS::SNS::Topic}
  R:
    Type: Custom::Probe
    Properties:
      Items: {"Fn::Map": [!Sub "${x}/*", {x: [!GetAtt Bucket.Arn, !Ref Topic, !ImportValue other]}]}
---
Case:
  name: a blank value or a stray comma makes no item
  rules: [K4]
  parameters: {Blank: "", Gaps: "a,,b,", BlankText: "", GapsText: "a,,b,"}
  expect:
    Resources/R/Properties:
      {Blank: [], Gaps: [0a, 2b], BlankText: [], GapsText: [0a, 2b], Zipped: [a, "", b, ""], Written: [(), (/*)], Joined: p+q}
Parameters:
  Blank: {Type: CommaDelimitedList}
  Gaps: {Type: "List<String>"}
  BlankText: {Type: String}
  GapsText: {Type: String}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Blank: {"Fn::Map": [!Sub "(${x})", {x: !Ref Blank}]}
      Gaps: {"Fn::Map": [!Sub "${x::Index}${x}", {x: !Ref Gaps}]}
      BlankText: {"Fn::Map": [!Sub "(${x})", {x: !Split [",", !Ref BlankText]}]}
      GapsText: {"Fn::Map": [!Sub "${x::Index}${x}", {x: [!Split [",", !Ref GapsText]]}]}
      Zipped: {"Fn::Map": [!Ref x, {x: !Ref Gaps, y: [p, q, r, s]}]}
      Written: {"Fn::Map": [!Sub "(${x})", {x: ["", "/*"]}]}
      Joined: !Join ["+", [p, !Split [",", !Ref BlankText], q]]
---
Case:
  name: computed collections
  rules: [K1, M6]
  parameters: {Stage: prod}
  expect:
    Resources/R/Properties: {Found: [p1, p2], Fallback: [d], Split: [aws, eu-west-1, prod], Chosen: [a, b, c]}
Parameters: {Stage: {Type: String}}
Mappings: {Sizes: {prod: {Names: [p1, p2]}, dev: {Names: [d1]}}}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
  IsDev: !Not [!Condition IsProd]
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Found: {"Fn::Map": [!Ref x, {x: !FindInMap [Sizes, !Ref Stage, Names]}]}
      Fallback: {"Fn::Map": [!Ref x, {x: !FindInMap [Sizes, !Ref "AWS::Region", Names, {DefaultValue: [d]}]}]}
      Split: {"Fn::Map": [!Ref x, {x: !Split ["/", !Sub "${AWS::Partition}/${AWS::Region}/${Stage}"]}]}
      Chosen: {"Fn::Map": [!Ref x, {x: [a, !If [IsProd, [b, c], []], !If [IsDev, z, !Ref "AWS::NoValue"]]}]}
---
Case:
  name: a secret cannot be a collection
  rules: [K2, K3]
  parameters: {Tokens: "hunter2,swordfish"}
  fails: [Tokens, NoEcho]
  hides: [hunter2, swordfish]
Parameters: {Tokens: {Type: String, NoEcho: "true"}}
Resources:
  Queues: {Map: {x: !Split [",", !Ref Tokens]}, Type: AWS::SQS::Queue}
---
Case:
  name: a secret in a body stays a reference
  rules: [K3]
  parameters: {Token: hunter2}
  expect: {Resources/R/Properties/Items: [a:hunter2]}
  hides: [hunter2]
Parameters: {Token: {Type: String, NoEcho: true}}
Resources:
  R: {Type: Custom::Probe, Properties: {Items: {"Fn::Map": [!Sub "${x}:${y}", {x: [a], y: [!Ref Token]}]}}}
---
Case: {name: an SSM parameter's name is not its value, rules: [K2], fails: [Names, SSM]}
Parameters: {Names: {Type: "AWS::SSM::Parameter::Value<List<String>>", Default: /app/names}}
Resources:
  Queues: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
---
Case:
  name: a parent stack's placeholder is not a value
  rules: [K2]
  parameters: {Names: "{{IntrinsicFunction:parent/Ids/Fn::Join}}"}
  fails: [Queues, Names]
Parameters: {Names: {Type: CommaDelimitedList}}
Resources:
  Queues: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
---
Case: {name: a dynamic reference is not split, rules: [K2], fails: [Queues, resolve]}
Resources:
  Queues: {Map: {x: !Split [",", "{{resolve:ssm:/app/names}}"]}, Type: AWS::SQS::Queue}
---
Case:
  name: parameters are text
  rules: [K4]
  parameters: {Ports: "80, 443", Names: " a ,b", Size: 3, Blank: ""}
  expect: {Resources/R/Properties: {Ports: ["80", "443"], Names: [(a), (b)], Sizes: ["3"], Blank: []}}
Parameters:
  Ports: {Type: "List<Number>"}
  Names: {Type: CommaDelimitedList}
  Size: {Type: Number}
  Blank: {Type: CommaDelimitedList}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Ports: {"Fn::Map": [!Ref x, {x: !Ref Ports}]}
      Names: {"Fn::Map": [!Sub "(${x})", {x: !Ref Names}]}
      Sizes: {"Fn::Map": [!Ref x, {x: !Split [",", !Ref Size]}]}
      Blank: {"Fn::Map": [!Ref x, {x: !Ref Blank}]}
---
Case:
  name: YAML is read as CloudFormation reads it
  rules: [K5]
  expect: {Resources/R/Properties: {Items: [true, false, true, "y", "n", "2012-10-17", "012345678901", "no"], "on": kept}}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      on: kept
      Items: {"Fn::Map": [!Ref y, {y: [yes, no, on, y, n, 2012-10-17, 012345678901, "no"]}]}
---
Case: {name: an included mapping is not guessed at, rules: [K2], fails: [Queues, "Fn::Transform"]}
Mappings:
  Sizes:
    Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://bucket/sizes.yaml"}}
Resources:
  Queues: {Map: {x: !FindInMap [Sizes, prod, Names, {DefaultValue: [d]}]}, Type: AWS::SQS::Queue}
---
Case:
  name: functions over known values are known
  rules: [K1]
  probe:
    Items: ["111122223333", b, p-q, own-eu-west-1, "2", chosen, found, "1", "${x}"]
Parameters: {Index: {Type: Number, Default: 1}}
Mappings: {M: {"1": {"true": found}}}
Conditions:
  Both: !And [!Or [!Equals [1, 2], !Equals [!Ref Index, 1]], !Not [!Equals [true, "false"]]]
Locals:
  Known:
    - !Ref AWS::AccountId
    - !Select [!Ref Index, !Split [",", "a,b"]]
    - !Join ["-", [p, !Ref AWS::NoValue, q]]
    - !Sub ["${Word}-${AWS::Region}", {Word: own}]
    - Fn::Length: [a, b]
    - !If [Both, chosen, other]
    - !FindInMap [M, !Ref Index, true]
    - !Select ["1", {Fn::Range: 2}]
    - !Sub "${!x}"
Probe:
  Items: {Fn::Map: [!Ref item, {item: !Split ["|", !Join ["|", !Ref Known]]}]}
---
Case:
  name: a known item may be picked from among deploy-time ones
  rules: [K1]
  probe: {Items: [0, 1], Size: 2}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Locals: {Mixed: [!Ref Topic, 2]}
Probe:
  Items: {Fn::Range: !Select [1, !Ref Mixed]}
  Size: {Fn::Length: !Ref Mixed}
---
Case: {name: the partition of China, rules: [K1], region: cn-north-1, output: {Resources/: [InAwsCn]}}
Resources: {In: {Map: {x: [!Ref AWS::Partition]}, Type: AWS::SQS::Queue}}
---
Case: {name: the partition of GovCloud, rules: [K1], region: us-gov-west-1, output: {Resources/: [InAwsUsGov]}}
Resources: {In: {Map: {x: [!Ref AWS::Partition]}, Type: AWS::SQS::Queue}}
---
Case: {name: an isolated partition, rules: [K1], region: us-isob-east-1, output: {Resources/: [InAwsIsoB]}}
Resources: {In: {Map: {x: [!Ref AWS::Partition]}, Type: AWS::SQS::Queue}}
---
Case: {name: the European sovereign partition, rules: [K1], region: eusc-de-east-1, output: {Resources/: [InAwsEusc]}}
Resources: {In: {Map: {x: [!Ref AWS::Partition]}, Type: AWS::SQS::Queue}}
---
Case:
  name: what was not given is named
  rules: [K1]
  region: none
  refused: {List: [E9211, Names], Text: [E9211, Stage], Region: [E9211, AWS::Region], Partition: [E9211, AWS::Partition], Account: [E9211, AWS::AccountId]}
Parameters: {Names: {Type: CommaDelimitedList}, Stage: {Type: String, AllowedValues: [dev]}}
Probe:
  List: {Fn::Map: [!Ref x, {x: !Ref Names}]}
  Text: !If [!Equals [!Ref Stage, dev], a, b]
  Region: !If [!Equals [!Ref AWS::Region, eu-west-1], a, b]
  Partition: !If [!Equals [!Ref AWS::Partition, aws], a, b]
  Account: !If [!Equals [!Ref AWS::AccountId, "1"], a, b]
---
Case:
  name: a given value wins over the default, even a blank one
  rules: [K1, K4]
  parameters: {Names: "c", Others: ""}
  probe: {Items: [c]}
Parameters: {Names: {Type: CommaDelimitedList, Default: "a,b"}, Others: {Type: CommaDelimitedList, Default: z}}
Probe: {Items: {Fn::Map: [!Ref x, {x: [!Ref Names, !Ref Others]}]}}
---
Case:
  name: the error says why a value is not known
  rules: [K2]
  parameters: {Secret: hunter2, Placeholder: "{{IntrinsicFunction:parent/Id/Ref}}"}
  hides: [hunter2]
  refused:
    Resource: [Topic]
    Attribute: [Topic]
    Import: [[import, Import]]
    Zone: [Fn::GetAZs]
    Block: [Fn::Cidr]
    StackName: ["AWS::StackName"]
    Suffix: ["AWS::URLSuffix"]
    Hidden: [Secret, NoEcho]
    Stored: [Path, SSM]
    FromParent: [Placeholder]
    Dynamic: [resolve]
    Indirect: [Topic]
Parameters:
  Secret: {Type: String, NoEcho: true}
  Path: {Type: "AWS::SSM::Parameter::Value<String>", Default: /app/stage}
  Placeholder: {Type: String}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Resource: !If [!Equals [!Ref Topic, a], 1, 2]
  Attribute: !If [!Equals [!GetAtt Topic.TopicName, a], 1, 2]
  Import: !If [!Equals [!ImportValue stage, a], 1, 2]
  Zone: !If [!Equals [!Select [0, !GetAZs ""], a], 1, 2]
  Block: !If [!Equals [!Select [0, !Cidr [10.0.0.0/16, 2, 8]], a], 1, 2]
  StackName: !If [!Equals [!Ref AWS::StackName, a], 1, 2]
  Suffix: !If [!Equals [!Ref AWS::URLSuffix, a], 1, 2]
  Hidden: !If [!Equals [!Ref Secret, a], 1, 2]
  Stored: !If [!Equals [!Ref Path, a], 1, 2]
  FromParent: !If [!Equals [!Ref Placeholder, a], 1, 2]
  Dynamic: !If [!Equals ["{{resolve:ssm:/app/stage}}", a], 1, 2]
  Indirect: !If [!Equals [!Join ["", [a, !Sub "${Topic}"]], a], 1, 2]
---
Case:
  name: one placeholder makes a whole list a deploy-time value
  rules: [K2]
  parameters: {Names: "a,{{IntrinsicFunction:parent/Id/Ref}}"}
  errors: {Resources.Queue: [Names]}
Parameters: {Names: {Type: CommaDelimitedList}}
Resources:
  Queue: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
---
Case:
  name: a placeholder stays a reference where it need not be known
  rules: [K2, X6, D3]
  type: AWS::EC2::Instance
  parameters: {Names: "{{IntrinsicFunction:parent/Ids/Fn::Join}}"}
  hides: [IntrinsicFunction]
  fixed: []
  output: {Outputs/Names/Value: {Fn::Join: [":", {Ref: Names}]}}
  redeploy: [{parameters: {Names: "p,q"}, probe: {SecurityGroups: [a, p, q]}}]
Parameters: {Names: {Type: CommaDelimitedList}}
Probe: {SecurityGroups: [a, !Ref Names]}
Outputs: {Names: {Value: !Ref Names, Delimiter: ":"}}
---
Case:
  name: a dynamic reference is an item like any other
  rules: [K2, M2]
  probe: {Items: ["{{resolve:ssm:/a}}"], Texts: ["stack/{{resolve:ssm:/a}}"], Built: ["{{resolve:ssm:/app/b}}"]}
Probe:
  Items: {Fn::Map: [!Ref x, {x: ["{{resolve:ssm:/a}}"]}]}
  Texts: {Fn::Map: [!Sub "${AWS::StackName}/${x}", {x: ["{{resolve:ssm:/a}}"]}]}
  Built: {Fn::Map: [!Sub "{{resolve:ssm:/app/${x}}}", {x: [b]}]}
---
Case:
  name: a dynamic reference is not known however it is made
  rules: [K2]
  parameters: {Given: "{{resolve:ssm:/app/names}}"}
  refused: {Subbed: [resolve], Joined: [resolve], Inside: [resolve], Passed: [resolve]}
Parameters: {Given: {Type: String}}
Probe:
  Subbed: {Fn::Map: [{Id: !Ref x}, {x: !Split [",", !Sub "{{resolve:ssm:/${AWS::Region}/names}}"]}]}
  Joined: {Fn::Map: [{Id: !Ref x}, {x: !Split [",", !Join ["", ["{{", "resolve:ssm:/names}}"]]]}]}
  Inside: {Fn::Map: [{Id: !Ref x}, {x: !Split [",", "a,{{resolve:ssm:/names}}"]}]}
  Passed: {Fn::Map: [{Id: !Ref x}, {x: !Split [",", !Ref Given]}]}
---
Case:
  name: an object with an include is not known
  rules: [K2]
  refused: {Collection: [Fn::Transform], Merged: [Fn::Transform], Defaulted: [Fn::Transform], Mapping: [Fn::Transform]}
Mappings:
  Sizes: {prod: {Small: [a], Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://b/k"}}}}
Probe:
  Collection: {Fn::Map: [!Ref x, {x: {a: 1, Fn::Transform: {Name: AWS::Include}}}, {Sorted: true}]}
  Merged: {Fn::Merge: [{a: 1}, {b: 2, Fn::Transform: {Name: AWS::Include}}]}
  Defaulted: {Fn::Map: [!GetAtt x.Port, {x: [{Name: a, Fn::Transform: {Name: AWS::Include}}]}, {Defaults: {x: {Port: 1}}}]}
  Mapping: {Fn::Map: [!Ref x, {x: !FindInMap [Sizes, prod, Large, {DefaultValue: [d]}]}]}
---
Case:
  name: an include in one mapping leaves the others known
  rules: [K2]
  written: {Items: [a]}
Mappings:
  Theirs: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://b/k"}}}
  Ours: {prod: {Names: [a]}}
Probe: {Items: {Fn::Map: [!Ref x, {x: !FindInMap [Ours, prod, Names]}]}}
---
Case:
  name: a secret list is exported, spliced and taken without being read
  rules: [K3, X1, X6, D3, H7, P1]
  type: AWS::EC2::Instance
  parameters: {Tokens: "hunter2;x,swordfish"}
  hides: [hunter2, swordfish]
  fixed: []
  probe: {SecurityGroups: [a, hunter2;x, swordfish], SecurityGroupIds: [hunter2;x]}
  expect: {Outputs/All/Value: hunter2;x;swordfish}
Parameters: {Tokens: {Type: CommaDelimitedList, NoEcho: true}}
Probe: {SecurityGroups: [a, !Ref Tokens], SecurityGroupIds: {Fn::Take: [1, !Ref Tokens]}}
Outputs: {All: {Value: !Ref Tokens, Delimiter: ";"}}
---
Case:
  name: a secret item is keyed by its name
  rules: [K3, M4]
  parameters: {Token: hunter2}
  hides: [hunter2]
  expect: {Resources/StoreToken/Properties/Value: hunter2}
Parameters: {Token: {Type: String, NoEcho: true}}
Resources:
  Store: {Map: {x: [!Ref Token]}, Type: Custom::Probe, Properties: {Value: !Ref x}}
---
Case:
  name: no error shows a secret
  rules: [K3, L1]
  parameters: {Token: hunter2, Shouted: swordfish}
  hides: [hunter2, swordfish]
  refused: {Item: [], Name: [NoEcho], Key: [NoEcho], Count: [NoEcho], Named: [NoEcho], Spelling: [NoEcho]}
Parameters: {Token: {Type: String, NoEcho: true}, Shouted: {Type: String, NoEcho: "True"}}
Conditions: {IsSecret: !Equals [!Ref Token, a]}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Item: {Fn::Map: [!GetAtt x.Missing, {x: [{Password: !Ref Token}]}]}
  Name: !Ref Queue.${Token}
  Key: {Fn::Map: [{"${x}": 1}, {x: [!Sub "a-${Token}"]}]}
  Count: {Fn::Range: !Ref Token}
  Named: {Fn::Map: [a, {x: [a]}, {Where: IsSecret}]}
  Spelling: {Fn::Range: !Ref Shouted}
---
Case: {name: NoEcho false is no secret, rules: [K2], probe: {Items: [0, 0]}}
Parameters: {A: {Type: Number, Default: 1, NoEcho: false}, B: {Type: Number, Default: 1, NoEcho: "false"}}
Probe: {Items: [{Fn::Range: !Ref A}, {Fn::Range: !Ref B}]}
---
Case:
  name: the declared type says what is a list
  rules: [K4]
  parameters: {Text: "a, b", One: a, Spaces: " "}
  probe: {Items: ["(a, b)", (a), (80), (true)]}
Parameters:
  Text: {Type: String}
  One: {Type: "List<AWS::EC2::VPC::Id>"}
  Spaces: {Type: CommaDelimitedList}
  Port: {Type: "List<Number>", Default: 80}
  Flag: {Type: String, Default: true}
Probe:
  Items: {Fn::Map: [!Sub "(${x})", {x: [!Ref Text, !Ref One, !Ref Spaces, !Ref Port, !Ref Flag]}]}
---
Case:
  name: a default that is a number becomes text
  rules: [K4]
  written: {Ports: ["80"], Versions: ["1.10"]}
Parameters: {Port: {Type: "List<Number>", Default: 80}, Version: {Type: String, Default: 1.10}}
Probe:
  Ports: {Fn::Map: [!Ref x, {x: !Ref Port}]}
  Versions: {Fn::Map: [!Ref x, {x: !Split [",", !Ref Version]}]}
---
Case: {name: the items of a split are not trimmed, rules: [K1, K4], probe: {Items: [(a), ( b)]}}
Probe: {Items: {Fn::Map: [!Sub "(${x})", {x: !Split [",", "a, b"]}]}}
---
Case:
  name: a stray comma is skipped however the list reaches the variable
  rules: [K4, M4]
  parameters: {Gaps: "a, ,b,", Commas: ","}
  expect: {Resources/: [QueueA, QueueB, Probe]}
  probe:
    Local: [a*, b*]
    Concat: [a*, b*, c*]
    Take: [a*]
    Chosen: [a*, b*]
    Field: [a*, b*]
    Product: [a1, b1]
    Literal: [a*, b*]
    Nothing: []
Parameters: {Gaps: {Type: CommaDelimitedList}, Commas: {Type: CommaDelimitedList}}
Locals: {Names: !Ref Gaps}
Conditions: {Always: !Equals [a, a]}
Resources:
  Queue: {Map: {x: !Ref Gaps}, Type: AWS::SQS::Queue}
Probe:
  Local: {Fn::Map: [!Sub "${x}*", {x: !Ref Names}]}
  Concat: {Fn::Map: [!Sub "${x}*", {x: {Fn::Concat: [!Ref Gaps, [c]]}}]}
  Take: {Fn::Map: [!Sub "${x}*", {x: {Fn::Take: [2, !Ref Gaps]}}]}
  Chosen: {Fn::Map: [!Sub "${x}*", {x: !If [Always, !Ref Gaps, []]}]}
  Field: {Fn::Map: [!Sub "${x}*", [{row: [{Names: !Ref Gaps}]}, {x: !GetAtt row.Names}]]}
  Product: {Fn::Map: [!Sub "${x}${y}", [{x: !Ref Gaps}, {y: [1]}]]}
  Literal: {Fn::Map: [!Sub "${x}*", {x: !Split [",", ",a,,b"]}]}
  Nothing: {Fn::Map: [!Sub "${x}*", {x: !Ref Commas}]}
---
Case:
  name: empty items keep their place where they are not mapped
  rules: [K4]
  parameters: {Gaps: "a,,b", Blank: ""}
  probe: {Spliced: [a, "", b, z], Size: 3, None: 0, Third: [b], Taken: [a, ""], Blank: [z]}
Parameters: {Gaps: {Type: CommaDelimitedList}, Blank: {Type: CommaDelimitedList}}
Locals: {Size: {Fn::Length: !Ref Gaps}, None: {Fn::Length: !Ref Blank}}
Probe:
  Spliced: {Fn::Concat: [!Ref Gaps, [z]]}
  Size: !Ref Size
  None: !Ref None
  Third: {Fn::Map: [!Ref x::Key, {x: [!Select [2, !Ref Gaps]]}]}
  Taken: {Fn::Take: [2, !Ref Gaps]}
  Blank: {Fn::Concat: [!Ref Blank, !Split [",", ""], [z]]}
---
Case:
  name: a split of blank text is one empty item where it is neither mapped nor spliced
  rules: [K4, K1]
  probe: {Kind: blank}
Parameters: {Text: {Type: String, Default: ""}}
Probe:
  Kind: !If [!Equals [!Select [0, !Split [",", !Ref Text]], ""], blank, filled]
---
Case:
  name: booleans in every case, and what only looks like one
  rules: [K5]
  written: {Items: [false, true, false, true, "Y", "N", "2024-01-02T03:04:05Z", "007", 0, -5, "1.2.3", "on"]}
Probe:
  Items: [off, Yes, NO, True, Y, N, 2024-01-02T03:04:05Z, 007, 0, -5, 1.2.3, 'on']
---
Case:
  name: bare digits with a leading zero are refused as a member's key
  rules: [K5]
  errors:
    Resources.Item: ["012345670123", [quote, Quote]]
    Resources.Entry: ["0123"]
    Resources.Field: ["0644"]
    Resources.Option: ["007"]
Resources:
  Item: {Map: {x: [012345670123]}, Type: AWS::SQS::Queue}
  Entry: {Map: {x: {0123: a}}, Type: AWS::SQS::Queue}
  Field: {Map: {x: [{Key: 0644}]}, Type: AWS::SQS::Queue}
  Option: {Map: {x: [{Id: 007}]}, MapOptions: {Key: !GetAtt x.Id}, Type: AWS::SQS::Queue}
---
Case:
  name: a leading zero is fine in a key that was quoted or given
  rules: [K5]
  parameters: {Accounts: "012345670124"}
  expect: {Resources/: [Role012345670123, Role012345670124, Role0, Entry0123]}
Parameters: {Accounts: {Type: CommaDelimitedList}}
Resources:
  Role: {Map: {x: ["012345670123", !Ref Accounts, 0]}, Type: AWS::SQS::Queue}
  Entry: {Map: {x: {"0123": 0644}}, Type: AWS::SQS::Queue}
---
Case: {name: a bare hexadecimal number is refused, rules: [K5], fails: [disagree, [quote, Quote]]}
Probe: {Mask: 0x1F}
---
Case: {name: a bare number with an underscore is refused, rules: [K5], fails: [disagree, [quote, Quote]]}
Probe: {Size: 1_000}
---
Case: {name: a bare number in base 60 is refused, rules: [K5], fails: [disagree, [quote, Quote]]}
Probe:
  Ports:
    - 22:22
---
Case: {name: disputed numbers are text once quoted, rules: [K5], probe: {Items: ["0x1F", "1_000", "22:22"]}}
Probe: {Items: {Fn::Map: [!Ref x, {x: ["0x1F", "1_000", "22:22"]}]}}
