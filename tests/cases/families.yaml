Case:
  name: mount targets and their outputs, in every spelling
  rules: [F1, F3, F6, R2, R3]
  parameters: {Subnets: "subnet-0a1,subnet-0b2"}
  expect:
    Resources/: [EFSVolume, EfsMountTargetsSubnet0a1, EfsMountTargetsSubnet0b2]
    Resources/EfsMountTargetsSubnet0b2/Properties: {FileSystemId: <EFSVolume>, SubnetId: subnet-0b2}
    Outputs/: [EfsMountIpAddressSubnet0a1, EfsMountIpAddressSubnet0b2, Collected, Mapped]
    Outputs/EfsMountIpAddressSubnet0a1: {Description: Ip Address for subnet-0a1, Value: <EfsMountTargetsSubnet0a1.IpAddress>}
    Outputs/Collected/Value: <EfsMountTargetsSubnet0a1.IpAddress>,<EfsMountTargetsSubnet0b2.IpAddress>
    Outputs/Mapped/Value: <EfsMountTargetsSubnet0a1.IpAddress>,<EfsMountTargetsSubnet0b2.IpAddress>
Parameters: {Subnets: {Type: "List<AWS::EC2::Subnet::Id>"}}
Resources:
  EFSVolume: {Type: AWS::EFS::FileSystem}
  Fn::Map::EfsMountTargets:
    Map: {x: !Ref Subnets}
    Type: AWS::EFS::MountTarget
    Properties:
      FileSystemId: !Ref EFSVolume
      SubnetId: !Ref x
Outputs:
  Fn::Map::EfsMountIpAddress:
    Map: {x: !Ref Subnets}
    Description: !Sub "Ip Address for ${x}"
    Value:
      Fn::GetAtt: !Sub "EfsMountTargets.${x}.IpAddress"
  Collected:
    Value: !GetAtt EfsMountTargets.IpAddress
  Mapped:
    Value:
      Fn::Map:
        - !GetAtt EfsMountTargets.$x.IpAddress
        - x: !Ref Subnets
---
Case:
  name: logical IDs
  rules: [F3]
  expect:
    Resources/: [RuleOrders, RuleEuWest1a, Rule443, RuleMyDLQ, Rule1011102410F35A88, Rule101110243E0F734A,
      RuleExampleCom47287A8F, RuleExampleComA379A6F6, Rule684888C0, RuleCaf850F7DC4, RuleCF2ABF0C]
Resources:
  Rule:
    Map: {x: [orders, eu-west-1a, 443, my_DLQ, 10.1.11.0/24, 10.11.1.0/24, "*.example.com", example.com, "*", café, 日本]}
    Type: AWS::SQS::Queue
---
Case:
  name: keys given and keys of references
  rules: [F2, F4, M4]
  expect:
    Resources/: [Topic, SubnetAPublic, SubnetBPublic, PairA1, PairB2, AlarmTopic, AlarmExtra]
    Resources/AlarmExtra/Properties/Of: given
    Outputs/One/Value: <SubnetBPublic>
Parameters: {Extra: {Type: String, Default: given}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Subnets: {Map: {z: [A, B]}, MapOptions: {LogicalId: !Sub "Subnet${z}Public"}, Type: AWS::EC2::Subnet}
  Pair: {Map: {x: [a, b], y: [1, 2]}, MapOptions: {Key: !Sub "${x}-${y}"}, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: [!Ref Topic, !Ref Extra]}, Type: Custom::Probe, Properties: {Of: !Ref x}}
Outputs: {One: {Value: !Ref Subnets.B}}
---
Case:
  name: a condition for each member
  rules: [F6, R1, R3, R4]
  parameters: {Skip: b}
  expect:
    Resources/: [QueueA, QueueC, R]
    Resources/R/DependsOn: [QueueA, QueueC]
    Resources/R/Properties: {All: [<QueueA.Arn>, <QueueC.Arn>], Flags: ["on", "off", "on"]}
    Outputs/All/Value: <QueueA>,<QueueC>
Parameters: {Skip: {Type: String}}
Conditions:
  Wanted: {Map: {x: [a, b, c]}, "Fn::Not": [!Equals [!Ref Skip, !Ref x]]}
Resources:
  Queue: {Map: {x: [a, b, c]}, Condition: "Wanted.${x}", Type: AWS::SQS::Queue}
  R:
    DependsOn: Queue
    Type: Custom::Probe
    Properties:
      All: !GetAtt Queue.Arn
      Flags: {"Fn::Map": [!If ["Wanted.${x}", "on", "off"], {x: [a, b, c]}]}
Outputs: {All: {Value: !Ref Queue}}
---
Case:
  name: an empty family leaves nothing behind
  rules: [F6, K4, R3, R4]
  expect: {Resources/: [R], Resources/R/Properties/All: []}
  output: {Outputs: absent, Conditions: absent, Resources/R/DependsOn: absent}
Parameters: {Names: {Type: CommaDelimitedList, Default: ""}}
Conditions: {Is: {Map: {x: !Ref Names}, "Fn::Equals": [!Ref x, a]}}
Resources:
  Queue: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}
  R: {DependsOn: Queue, Type: Custom::Probe, Properties: {All: !Ref Queue}}
Outputs: {Url: {Map: {x: !Ref Names}, Value: !Ref "Queue.${x}"}}
---
Case:
  name: literal attributes are computed
  rules: [F6]
  output:
    Resources/StoreLogs: {Type: "AWS::S3::Bucket", DeletionPolicy: Retain, Metadata: {SamResourceId: StoreLogs}}
    Resources/StoreJobs: {Type: "AWS::SQS::Queue", Metadata: {SamResourceId: StoreJobs}}
Mappings:
  Kinds: {logs: {Type: "AWS::S3::Bucket", Policy: Retain}, jobs: {Type: "AWS::SQS::Queue"}}
Resources:
  Store:
    Map: {x: [logs, jobs]}
    Type: !FindInMap [Kinds, !Ref x, Type]
    DeletionPolicy: !FindInMap [Kinds, !Ref x, Policy, {DefaultValue: !Ref "AWS::NoValue"}]
    Metadata: {SamResourceId: Store}
---
Case: {name: two keys with one ID, rules: [F5], fails: [QueueMyApp, my-app, my_app]}
Resources:
  Queue: {Map: {x: [my-app, my_app]}, Type: AWS::SQS::Queue}
---
Case: {name: a member meets a written resource, rules: [F5], fails: [QueueA]}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
  QueueA: {Type: AWS::S3::Bucket}
---
Case: {name: a repeated item, rules: [F2], fails: [Queue, twice-listed]}
Resources:
  Queue: {Map: {x: [twice-listed, b, twice-listed]}, Type: AWS::SQS::Queue}
---
Case: {name: several variables need a key, rules: [F2], fails: [Queue, Key]}
Resources:
  Queue: {Map: {x: [a], y: [b]}, Type: AWS::SQS::Queue}
---
Case: {name: nothing is left to deploy, rules: [F6], fails: [Resources]}
Resources:
  Queue: {Map: {x: []}, Type: AWS::SQS::Queue}
---
Case:
  name: an ID of 255 characters is kept and one of 256 is cut
  rules: [F3]
  expect:
    Resources/:
      - QueueAaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
      - QueueAaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa772F911D
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Map:
      x:
        - aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        - aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
---
Case: {name: an illegal ID, rules: [F4, F5], fails: [Queue, my-app]}
Resources:
  Queue: {Map: {x: [my-app]}, MapOptions: {LogicalId: !Ref x}, Type: AWS::SQS::Queue}
---
Case: {name: a member meets a parameter, rules: [F5], fails: [QueueName]}
Parameters: {QueueName: {Type: String, Default: q}}
Resources:
  Queue: {Map: {x: [name]}, Type: AWS::SQS::Queue}
---
Case: {name: two members export one name, rules: [F5], fails: [UrlA, UrlB, queue-url]}
Outputs:
  Url: {Map: {x: [a, b]}, Value: !Ref x, Export: {Name: queue-url}}
---
Case: {name: an item makes an export's name illegal, rules: [F5], fails: [Zone, example.com, "::Id"]}
Outputs:
  Zone: {Map: {x: [example.com]}, Value: !Ref x, Export: {Name: !Sub "${AWS::StackName}-${x}"}}
---
Case:
  name: a given ID serves as the key
  rules: [F4, F2]
  expect: {Resources/: [SubnetAPublic, SubnetAPrivate], Outputs/One/Value: <SubnetAPrivate>}
Resources:
  Subnets:
    Map: [{zone: [A]}, {tier: [Public, Private]}]
    MapOptions: {LogicalId: !Sub "Subnet${zone}${tier}"}
    Type: AWS::EC2::Subnet
Outputs: {One: {Value: !Ref Subnets.SubnetAPrivate}}
---
Case:
  name: both spellings work in all three sections, which may share a name
  rules: [F1]
  output: {Conditions/: [QueueA, StageA], Resources/: [QueueA], Outputs/: [QueueA, StageA]}
  expect: {Outputs/QueueA/Value: <QueueA>, Outputs/StageA/Value: dev}
Parameters: {Stage: {Type: String, Default: dev}}
Conditions:
  Fn::Map::Queue: {Map: {x: [a]}, Fn::Equals: [!Ref x, a]}
  Stage: {Map: {x: [a]}, Condition: Queue.$x}
Resources:
  Fn::Map::Queue: {Map: {x: [a]}, Condition: Stage.$x, Type: AWS::SQS::Queue}
Outputs:
  Queue: {Map: {x: [a]}, Value: !Ref Queue.$x}
  Fn::Map::Stage: {Map: {x: [a]}, Value: !Ref Stage}
---
Case:
  name: a family's name is its own
  rules: [F1]
  errors: {Twice: [], Written: [], Stage: [], Size: [], Url: [], IsOn: []}
Parameters: {Stage: {Type: String, Default: dev}}
Locals: {Size: 1}
Conditions:
  IsOn: !Equals [a, a]
  Fn::Map::IsOn: {Map: {x: [a]}, Fn::Equals: [a, a]}
Resources:
  Twice: {Map: {x: [a]}, Type: AWS::SQS::Queue}
  Fn::Map::Twice: {Map: {x: [b]}, Type: AWS::SQS::Queue}
  Fn::Map::Written: {Map: {x: [b]}, Type: AWS::SQS::Queue}
  Written: {Type: AWS::SQS::Queue}
  Stage: {Map: {x: [a]}, Type: AWS::SQS::Queue}
  Size: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Outputs:
  Url: {Value: a}
  Fn::Map::Url: {Map: {x: [a]}, Value: a}
---
Case:
  name: a family is well formed
  rules: [F1, F8, L1]
  errors:
    Resources.Fn::Map::Unmapped: [Map]
    Resources.Optioned: [Map]
    Resources.Listed: []
    Resources.Unknown: [Limit]
    Outputs.Batched: [BatchSize]
    Conditions.Batched: [BatchSize]
Conditions:
  Batched: {Map: {x: [a]}, MapOptions: {BatchSize: 1}, Fn::Equals: [a, a]}
Resources:
  Fn::Map::Unmapped: {Type: AWS::SQS::Queue}
  Optioned: {MapOptions: {Key: a}, Type: AWS::SQS::Queue}
  Listed: {Map: [a, b], Type: AWS::SQS::Queue}
  Unknown: {Map: {x: [a]}, MapOptions: {Limit: 1}, Type: AWS::SQS::Queue}
Outputs:
  Batched: {Map: {x: [a]}, MapOptions: {BatchSize: 1}, Value: a}
---
Case:
  name: the option Key names the member, and the item keeps its own key
  rules: [F2, M3, R1]
  expect:
    Resources/: [Rule80, VersionV31001CF07CC, Probe]
    Resources/Rule80/Properties: {Key: web, Id: Web}
  probe: {One: <Rule80>, Keys: ["80"]}
Resources:
  Rule:
    Map: {x: [{Key: web, Port: 80}]}
    MapOptions: {Key: !GetAtt x.Port}
    Type: Custom::Probe
    Properties: {Key: !Ref x::Key, Id: !Ref x::Id}
  Version: {Map: {x: [3.10]}, MapOptions: {Key: !Sub "v${x}"}, Type: Custom::Probe}
Probe: {One: !Ref Rule.80, Keys: {Fn::Map: [!Sub "${x::Key}", {x: !Ref Rule}]}}
---
Case:
  name: keys that cannot name a member
  rules: [F2, M4]
  errors:
    Resources.EmptyItem: [empty]
    Resources.EmptyOption: [empty]
    Resources.EmptyEntry: [empty]
    Resources.Constant: [same]
    Resources.AsText: ["80"]
    Resources.Float: [Key]
    Resources.Boolean: [Key]
    Resources.List: [Key]
    Resources.Unknown: ["AWS::StackName"]
    Resources.Record: [Key]
    Resources.Flag: [[quote, Quote, Key]]
    Resources.Loops: [Key]
Resources:
  EmptyItem: {Map: {x: [a, ""]}, Type: AWS::SQS::Queue}
  EmptyOption: {Map: {x: [a]}, MapOptions: {Key: ""}, Type: AWS::SQS::Queue}
  EmptyEntry: {Map: {x: {"": 1}}, Type: AWS::SQS::Queue}
  Constant: {Map: {x: [a, b]}, MapOptions: {Key: same}, Type: AWS::SQS::Queue}
  AsText: {Map: {x: [80, "80"]}, Type: AWS::SQS::Queue}
  Float: {Map: {x: [1.5]}, MapOptions: {Key: !Ref x}, Type: AWS::SQS::Queue}
  Boolean: {Map: {x: [true]}, MapOptions: {Key: !Ref x}, Type: AWS::SQS::Queue}
  List: {Map: {x: [[a]]}, MapOptions: {Key: !Ref x}, Type: AWS::SQS::Queue}
  Unknown: {Map: {x: [a]}, MapOptions: {Key: !Sub "${AWS::StackName}-${x}"}, Type: AWS::SQS::Queue}
  Record: {Map: {x: [{Name: a}]}, Type: AWS::SQS::Queue}
  Flag: {Map: {x: [de, no]}, Type: AWS::SQS::Queue}
  Loops: {Map: [{x: [a]}, {y: [b]}], Type: AWS::SQS::Queue}
---
Case:
  name: two members may not share a key even if their IDs differ
  rules: [F2, F4]
  errors: {Resources.Queue: [twice]}
Resources:
  Queue: {Map: {x: [{Key: twice, Id: A}, {Key: twice, Id: B}]}, MapOptions: {LogicalId: !GetAtt x.Id}, Type: AWS::SQS::Queue}
---
Case:
  name: a key by position is warned of where the items have their own
  rules: [F2]
  expect: {Resources/: [Named0, Named1, InSubN0, Keyless0]}
  warnings: {Resources.Named: [Index], Resources.InSub: [Index]}
Resources:
  Named: {Map: {x: [a, b]}, MapOptions: {Key: !Ref x::Index}, Type: AWS::SQS::Queue}
  InSub: {Map: {x: [{Key: a}]}, MapOptions: {Key: !Sub "n${x::Index}"}, Type: AWS::SQS::Queue}
  Keyless: {Map: {x: [{Name: a}]}, MapOptions: {Key: !Ref x::Index}, Type: AWS::SQS::Queue}
---
Case:
  name: more logical IDs
  rules: [F3]
  expect:
    Resources/:
      [RABcDEf, RPQ, RLead, R1, R2x, R3973E022, RD8156BAE, RD2E2ADF7, RABC8687A08, RABC14CDDC0, RAB6783A31E, R4A99557E,
       R310BBEC651B, RA7DE598B3, RX4364F747]
Resources:
  R:
    Map: {x: [aBc_dEf, p--q, -lead_, -1, 2x, "-", "--", _, a b, a/b, "a:b", é, "3.10", " a", "${x}"]}
    Type: AWS::SQS::Queue
---
Case:
  name: outputs and conditions are named as resources are
  rules: [F3, F4]
  output: {Conditions/: [IsExampleComA379A6F6, HasA], Outputs/: [UrlExampleComA379A6F6, OldA]}
  expect: {Outputs/OldA/Value: a}
Conditions:
  Is: {Map: {x: [example.com]}, Fn::Equals: [a, a]}
  Given: {Map: {x: [a]}, MapOptions: {LogicalId: !Sub "Has${x::Id}"}, Fn::Equals: [a, a]}
Outputs:
  Url: {Map: {x: [example.com]}, Condition: Is.$x, Value: !Ref x}
  Given: {Map: {x: [a]}, MapOptions: {LogicalId: !Sub "Old${x::Id}"}, Condition: Given.$x, Value: !Ref x}
---
Case:
  name: a given ID is taken as it is, and leaves the key alone
  rules: [F4, R1]
  expect: {Resources/: [legacyQueue, Jobs, PairOne, V15, Probe]}
  probe: {ByKey: <legacyQueue>, ById: <Jobs>, Both: <PairOne>, Keyless: <V15>, All: [<legacyQueue>, <Jobs>]}
Resources:
  Queue: {Map: {x: {a: legacyQueue, b: Jobs}}, MapOptions: {LogicalId: !Ref x}, Type: AWS::SQS::Queue}
  Pair: {Map: {x: [a], y: [One]}, MapOptions: {Key: !Ref x, LogicalId: !Sub "Pair${y}"}, Type: AWS::SQS::Queue}
  Version: {Map: {x: [{Id: V15}]}, MapOptions: {LogicalId: !GetAtt x.Id}, Type: AWS::SQS::Queue}
Probe: {ByKey: !Ref Queue.a, ById: !Ref Jobs, Both: !Ref Pair.a, Keyless: !Ref Version.V15, All: !Ref Queue}
---
Case:
  name: IDs that cannot be given
  rules: [F4, F5]
  errors:
    Resources.Unknown: ["AWS::StackName"]
    Resources.Empty: []
    Resources.Accent: [Café]
    Resources.Long: ["255"]
    Resources.Constant: [Same, first, second]
    Resources.my-queue: []
Resources:
  Unknown: {Map: {x: [a]}, MapOptions: {LogicalId: !Ref AWS::StackName}, Type: AWS::SQS::Queue}
  Empty: {Map: {x: [a]}, MapOptions: {LogicalId: ""}, Type: AWS::SQS::Queue}
  Accent: {Map: {x: [a]}, MapOptions: {LogicalId: Café}, Type: AWS::SQS::Queue}
  Long: {Map: {x: [a]}, MapOptions: {LogicalId: !Join ["", {Fn::Map: [A, {i: {Fn::Range: 256}}]}]}, Type: AWS::SQS::Queue}
  Constant: {Map: {x: [first, second]}, MapOptions: {LogicalId: Same}, Type: AWS::SQS::Queue}
  my-queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
---
Case: {name: members of two families meet, rules: [F5], fails: [QueueDeadLetters, dead-letters, "letters"]}
Resources:
  Queue: {Map: {x: [dead-letters]}, Type: AWS::SQS::Queue}
  QueueDead: {Map: {x: [letters]}, Type: AWS::SQS::Queue}
---
Case: {name: members meet even if they are never created together, rules: [F5], fails: [QueueA]}
Conditions: {Never: !Equals [a, b]}
Resources:
  Queue: {Map: {x: [a]}, Condition: Never, Type: AWS::SQS::Queue}
  QueueA: {Type: AWS::SQS::Queue}
---
Case: {name: members meet written outputs and conditions, rules: [F5], fails: [UrlA, IsA]}
Conditions:
  IsA: !Equals [a, a]
  Is: {Map: {x: [a]}, Fn::Equals: [a, b]}
Outputs:
  Url: {Map: {x: [a]}, Value: a}
  UrlA: {Value: b}
---
Case:
  name: an output or a condition may have a parameter's name
  rules: [F5]
  output: {Outputs/: [UrlA], Conditions/: [UrlA]}
Parameters: {UrlA: {Type: String}}
Conditions: {Url: {Map: {x: [a]}, Fn::Equals: [a, b]}}
Outputs: {Url: {Map: {x: [a]}, Value: a}}
---
Case: {name: a member and a written output export one name, rules: [F5], fails: [UrlA, Legacy, url-a]}
Outputs:
  Url: {Map: {x: [a]}, Value: a, Export: {Name: !Sub "url-${x}"}}
  Legacy: {Value: b, Export: {Name: url-a}}
---
Case: {name: members export one deploy-time name under one condition, rules: [F5], fails: [UrlA, UrlB]}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Outputs:
  Url: {Map: {x: [a, b]}, Condition: IsMain, Value: !Ref x, Export: {Name: !Sub "${AWS::StackName}-url"}}
---
Case:
  name: outputs that are not created together may export one name
  rules: [F5]
  fixed: []
  expect: {Outputs/: [UrlA]}
  redeploy: [{parameters: {Live: b}, expect: {Outputs/: [UrlB]}}]
Parameters: {Live: {Type: String, Default: a}}
Conditions: {Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref Live, !Ref x]}}
Outputs:
  Url: {Map: {x: [a, b]}, Condition: Is.$x, Value: !Ref x, Export: {Name: live-url}}
---
Case:
  name: an item may not bring an illegal character to an export's name
  rules: [F5]
  errors: {Outputs.Whole: [my_app, "::Id"], Outputs.Joined: [a/b, "::Id"], Outputs.Field: [a b], Outputs.Keyed: [a.b, "::Id"]}
Outputs:
  Whole: {Map: {x: [my_app]}, Value: a, Export: {Name: !Ref x}}
  Joined: {Map: {x: [a/b]}, Value: a, Export: {Name: !Join ["-", [!Ref AWS::StackName, !Ref x]]}}
  Field: {Map: {x: [{Key: a, Name: a b}]}, Value: a, Export: {Name: !Sub "p-${x.Name}"}}
  Keyed: {Map: {x: {a.b: 1}}, Value: a, Export: {Name: !Sub "${AWS::StackName}-${x::Key}"}}
---
Case:
  name: export names that an item may make
  rules: [F5, G6]
  fixed: []
  expect:
    Outputs/ByIdExampleComA379A6F6/Export/Name: dev-ExampleComA379A6F6
    Outputs/LegalAB6783A31E/Export/Name: stack-a:b
    Outputs/ReplacedAB2E7336DC/Export/Name: a-b
Parameters: {Stage: {Type: String, Default: dev}}
Outputs:
  ById: {Map: {x: [example.com]}, Value: a, Export: {Name: !Sub "${Stage}-${x::Id}"}}
  Legal: {Map: {x: ["a:b"]}, Value: a, Export: {Name: !Sub "${AWS::StackName}-${x}"}}
  Replaced: {Map: {x: [a.b]}, Value: a, Export: {Name: !Join ["-", !Split [".", !Ref x]]}}
---
Case:
  name: every literal attribute is computed, or left out
  rules: [F6, G6]
  fixed: [Stage]
  output:
    Resources/StoreA: {Type: Custom::A, Condition: IsProd, DependsOn: [Topic, Bus], DeletionPolicy: Delete, UpdateReplacePolicy: Retain}
    Resources/StoreB: {Type: Custom::B, DeletionPolicy: Delete}
    Outputs/OutA: {Description: a in dev, Condition: IsProd, Value: v}
    Outputs/OutB: {Value: v}
Parameters: {Stage: {Type: String, Default: dev}}
Locals:
  Stores:
    a: {When: IsProd, After: [Topic, Bus], Policy: Retain}
    b: {When: !Ref AWS::NoValue, After: !Ref AWS::NoValue, Policy: !Ref AWS::NoValue}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Bus: {Type: AWS::Events::EventBus}
  Store:
    Map: {x: !Ref Stores}
    Type: !Sub Custom::${x::Id}
    Condition: !GetAtt x.When
    DependsOn: !GetAtt x.After
    DeletionPolicy: !If [IsProd, !GetAtt x.Policy, Delete]
    UpdateReplacePolicy: !GetAtt x.Policy
Outputs:
  Out:
    Map: {x: !Ref Stores}
    Description: !If [!Equals [!Ref x::Key, a], !Sub "${x::Key} in ${Stage}", !Ref AWS::NoValue]
    Condition: !GetAtt x.When
    Value: v
---
Case:
  name: literal attributes are computed outside families, and only if they use our syntax
  rules: [F6, H1, G1]
  fixed: []
  output:
    Resources/Plain: {Type: "AWS::SQS::Queue", DeletionPolicy: Retain, Condition: IsProd}
    Resources/QueueA: {Type: "AWS::SQS::Queue", DeletionPolicy: {Fn::If: [IsProd, Retain, Delete]}, UpdateReplacePolicy: {Ref: Stage}}
    Outputs/Out: {Description: Policy Retain, Value: v}
Parameters: {Stage: {Type: String}}
Locals: {Kind: "AWS::SQS::Queue", Policy: Retain, When: IsProd}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Plain: {Type: !Ref Kind, DeletionPolicy: !Ref Policy, Condition: !Ref When}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue, DeletionPolicy: !If [IsProd, Retain, Delete], UpdateReplacePolicy: !Ref Stage}
Outputs: {Out: {Description: !Sub "Policy ${Policy}", Value: v}}
---
Case:
  name: a literal attribute must come out as known text
  rules: [F6]
  errors:
    Resources.Kind.Type: ["AWS::StackName"]
    Resources.Policy.DeletionPolicy: ["AWS::StackName"]
    Resources.Listed.Condition: []
    Outputs.Out.Description: ["AWS::StackName"]
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Kind: {Map: {x: [a]}, Type: !Sub "Custom::${x}${AWS::StackName}"}
  Policy: {Map: {x: [Retain]}, Type: AWS::SQS::Queue, DeletionPolicy: !If [IsMain, !Ref x, Delete]}
  Listed: {Map: {x: {a: [IsMain]}}, Type: AWS::SQS::Queue, Condition: !Ref x}
Outputs: {Out: {Map: {x: [a]}, Description: !Sub "${x} of ${AWS::StackName}", Value: v}}
---
Case:
  name: other attributes are copied to each member and stay live
  rules: [F6, G6]
  fixed: []
  output:
    Resources/GroupA:
      Type: AWS::AutoScaling::AutoScalingGroup
      Metadata: {Name: a, Stage: {Ref: Size}}
      CreationPolicy: {ResourceSignal: {Count: {Ref: Size}}}
      UpdatePolicy: {AutoScalingRollingUpdate: {SuspendProcesses: [a]}}
    Resources/Old/Metadata: {SamResourceId: Old, Other: kept}
Parameters: {Size: {Type: Number}}
Resources:
  Group:
    Map: {x: [a]}
    Type: AWS::AutoScaling::AutoScalingGroup
    Metadata: {Name: !Ref x, Stage: !Ref Size}
    CreationPolicy: {ResourceSignal: {Count: !Ref Size}}
    UpdatePolicy: {AutoScalingRollingUpdate: {SuspendProcesses: [!Ref x]}}
  Given: {Map: {x: [Old]}, MapOptions: {LogicalId: !Ref x}, Type: AWS::SQS::Queue, Metadata: {SamResourceId: Given, Other: kept}}
---
Case:
  name: the schema is that of the computed type
  rules: [F6, X5, X1]
  exports: {ids: "p,q"}
  attributes: {ThingKnown.DnsEntries: [d1, d2]}
  expect:
    Resources/ThingKnown/Properties/SubnetIds: [p, q]
    Resources/ThingCustom/Properties/SubnetIds: p,q
    Outputs/Dns/Value: d1,d2
Resources:
  Thing: {Map: {x: {known: "AWS::EC2::VPCEndpoint", custom: "Custom::Probe"}}, Type: !Ref x, Properties: {SubnetIds: !ImportValue ids}}
Outputs: {Dns: {Value: !GetAtt Thing.known.DnsEntries}}
---
Case:
  name: a family of conditions keeps its parameters live
  rules: [F1, G6, R1]
  fixed: []
  expect: {Resources/: [QueueA, Probe]}
  redeploy:
    - {parameters: {Wanted: b}, expect: {Resources/: [QueueB, Probe]}}
    - {parameters: {Wanted: all}, expect: {Resources/: [QueueA, QueueB, Probe]}}
Parameters: {Wanted: {Type: String, Default: a}}
Conditions:
  Wants: {Map: {x: [a, b]}, Fn::Or: [!Condition Is.$x, !Condition WantsAll]}
  Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref Wanted, !Ref x]}
  WantsAll: !Equals [!Ref Wanted, all]
Resources:
  Queue: {Map: {x: [a, b]}, Condition: Wants.$x, Type: AWS::SQS::Queue}
Probe: {A: 1}
