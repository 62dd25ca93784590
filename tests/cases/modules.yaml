Case:
  name: two instances, with a default, and only what they make is left
  rules: [U1, U2, U3, U4, U6]
  fixed: []
  output: {Modules: absent, Conditions: absent, Mappings: absent}
  expect:
    Resources/: [OrdersDead, OrdersQueue, MailDead, MailQueue]
    Resources/OrdersQueue/Properties: {Name: orders-queue, Seconds: "60", Dead: <OrdersDead.Arn>, Stack: stack}
    Resources/MailQueue/Properties/Seconds: "30"
    Resources/MailQueue/Metadata: {SamResourceId: MailQueue}
    Outputs: {Arns: {Value: "<OrdersQueue.Arn>,<MailQueue.Arn>!"}}
Modules:
  Worker:
    AWSTemplateFormatVersion: "2010-09-09"
    Description: Ignored
    Metadata: {Also: !Ref Ignored}
    Transform: [ListExtensions, AWS::Serverless-2016-10-31]
    Parameters: {Name: {Type: String}, Seconds: {Type: Number, Default: 30}}
    Mappings: {Unused: {a: {b: c}}}
    Locals: {Full: !Sub "${Name}-queue"}
    Resources:
      Dead: {Type: AWS::SQS::Queue}
      Queue:
        Type: Custom::Probe
        Metadata: {SamResourceId: Queue}
        Properties: {Name: !Ref Full, Seconds: !Ref Seconds, Dead: !GetAtt Dead.Arn, Stack: !Ref "AWS::StackName"}
    Outputs: {Arn: {Value: !GetAtt Queue.Arn}}
Resources:
  Orders: {Type: Module::Worker, Metadata: {Dropped: true}, Properties: {Name: orders, Seconds: 60}}
  Mail: {Type: Module::Worker, Properties: {Name: mail}}
Outputs:
  Arns: {Value: [!GetAtt Orders.Arn, !Sub "${Mail.Arn}!"]}
---
Case: {name: Rain's modules and the registry's types pass through, rules: [U1, G1], unchanged: true}
Modules: {Content: {Source: ./content.yaml, Properties: {Name: a}}}
Resources: {Thing: {Type: "Module::Team::Thing"}}
---
Case:
  name: a module is checked though nothing uses it
  rules: [U1, U10]
  errors:
    Modules.A.Globals: [outermost]
    Modules.B.Rules: [Rules]
    Modules.C.Resource: ["`Resources`"]
    Modules.D.Transform: [parameters]
    Modules.E.Resources.Fn::ForEach::Queues: ["`Map`"]
    Modules.F.Fn::Transform: ["AWS::Include"]
    Modules.G: [template]
    Modules.H.Resources.R.Properties.Items: [Fn::Map]
    Modules.I.Resources.R.Properties.Of: [Qeue, "`Queue`"]
    Modules.J.Parameters.Name: [object]
Modules:
  A: {Globals: {Function: {Timeout: 3}}}
  B: {Rules: {}}
  C: {Resource: {}}
  D: {Transform: {Name: ListExtensions, Parameters: {Delimiter: ;}}}
  E: {Resources: {"Fn::ForEach::Queues": [x, [a], {"Queue${x}": {Type: AWS::SQS::Queue}}]}}
  F: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: "s3://bucket/f.yaml"}}}
  G: text
  H: {Resources: {R: {Type: Custom::Probe, Properties: {Items: {Fn::Map: [1]}}}}}
  I: {Resources: {Queue: {Type: AWS::SQS::Queue}, R: {Type: Custom::Probe, Properties: {Of: !Ref Qeue}}}}
  J: {Parameters: {Name: String}}
---
Case:
  name: a module is looked for beside its instance, and then outwards
  rules: [U1, U2, U4, U6]
  expect:
    Resources/: [ShopWebNear, OwnFar]
    Resources/ShopWebNear/Properties: {Policy: {Service: ecs.amazonaws.com}}
Modules:
  Trust: {Parameters: {Service: {Type: String}}, Outputs: {Policy: {Value: {Service: !Sub "${Service}.amazonaws.com"}}}}
  Task: {Resources: {Far: {Type: AWS::SNS::Topic}}}
  App:
    Modules:
      Task:
        Resources:
          Ecs: {Type: Module::Trust, Properties: {Service: ecs}}
          Near: {Type: Custom::Probe, Properties: {Policy: !GetAtt Ecs.Policy}}
    Resources: {Web: {Type: Module::Task}}
Resources: {Shop: {Type: Module::App}, Own: {Type: Module::Task}}
---
Case:
  name: an unknown module, one out of sight, and a cycle
  rules: [U2]
  errors:
    Resources.A.Type: [Wroker, "`Worker`"]
    Resources.B.Type: [Hidden]
    Modules.Pong.Resources.Next: [Ping → Pong → Ping]
    Resources.D.Type: [written out]
Modules:
  Worker: {Modules: {Hidden: {}}}
  Ping: {Resources: {Next: {Type: Module::Pong}}}
  Pong: {Resources: {Next: {Type: Module::Ping}}}
Resources:
  A: {Type: Module::Wroker}
  B: {Type: Module::Hidden}
  C: {Type: Module::Ping}
  D: {Map: {x: [Worker]}, Type: !Sub "Module::${x}"}
---
Case:
  name: a body sees nothing of its caller, whose values keep their meaning inside it
  rules: [U2, U3, U4, U9]
  parameters: {Name: outer, Stage: dev}
  fixed: []
  expect: {Resources/AppQueue/Properties: {Name: inner, From: <Queue>, Arn: <Queue.Arn>, Size: small, Text: outer-inner, Theirs: tiny}}
  redeploy:
    - {parameters: {Stage: prod}, expect: {Resources/AppQueue/Properties/Size: large, Resources/AppQueue/Properties/Theirs: tiny}}
    - {parameters: {Name: big}, expect: {Resources/AppQueue/Properties/Size: small, Resources/AppQueue/Properties/Theirs: huge}}
Parameters: {Name: {Type: String}, Stage: {Type: String}}
Mappings: {Sizes: {dev: {Size: tiny}}}
Conditions: {IsBig: !Equals [!Ref Name, big]}
Modules:
  App:
    Parameters: {Name: {Type: String}, From: {Type: String}, Text: {Type: String}, Stage: {Type: String}, Theirs: {}}
    Mappings: {Sizes: {dev: {Size: medium}, prod: {Size: large}}}
    Conditions: {IsBig: !Equals [!Ref Stage, prod]}
    Resources:
      Queue:
        Type: Custom::Probe
        Properties:
          Name: !Ref Name
          From: !Ref From
          Arn: !GetAtt From.Arn
          Size: !If [IsBig, !FindInMap [Sizes, !Ref Stage, Size], small]
          Text: !Sub ${Text}-${Name}
          Theirs: !Ref Theirs
Resources:
  Queue: {Type: AWS::SQS::Queue}
  App:
    Type: Module::App
    Properties: {Name: inner, From: !Ref Queue, Text: !Sub "${Name}", Theirs: !If [IsBig, huge, !FindInMap [Sizes, dev, Size]]}
---
Case:
  name: the caller's resources, conditions and mappings are not there
  rules: [U2, U10, L1]
  errors:
    Properties.Of: [Vpc, "instance `App`"]
    Properties.When: [IsProd]
    Properties.Size: [Sizes]
    DependsOn: [Vpc]
Mappings: {Sizes: {a: {b: c}}}
Conditions: {IsProd: !Equals [a, a]}
Modules:
  App:
    Resources:
      Subnet:
        Map: {x: [a]}
        Type: Custom::Probe
        DependsOn: Vpc
        Properties: {Of: !Ref Vpc, When: !If [IsProd, 1, 2], Size: !FindInMap [Sizes, a, b]}
Resources: {Vpc: {Type: AWS::EC2::VPC}, App: {Type: Module::App}}
---
Case:
  name: a parameter with no argument takes its Default, or else the caller's name
  rules: [U3]
  parameters: {Stage: dev, Size: ""}
  fixed: []
  expect:
    Resources/AInnerR/Properties: {Stage: dev, Team: shop}
    Resources/AR/Properties: {Size: small, Both: theirs, Flag: "true", Path: given}
  redeploy: [{parameters: {Size: big}, expect: {Resources/AR/Properties/Size: big}}]
Parameters: {Stage: {Type: String}, Size: {Type: String}}
Locals: {Team: shop, Both: mine}
Modules:
  Inner:
    Parameters: {Stage: {Type: String}, Team: {}}
    Resources: {R: {Type: Custom::Probe, Properties: {Stage: !Ref Stage, Team: !Ref Team}}}
  Outer:
    Parameters:
      Stage: {Type: String}
      Team: {}
      Size: {Type: String, Default: small}
      Both: {Default: theirs}
      Flag: {Type: String}
      Path: {Type: "AWS::SSM::Parameter::Value<String>", Default: /name}
    Resources:
      Inner: {Type: Module::Inner}
      R: {Type: Custom::Probe, Properties: {Size: !Ref Size, Both: !Ref Both, Flag: !Ref Flag, Path: !Ref Path}}
Resources:
  A:
    Type: Module::Outer
    Properties: {Size: {Fn::OmitEmpty: !Ref Size}, Both: !Ref "AWS::NoValue", Flag: !Equals [a, a], Path: given}
---
Case:
  name: arguments that are unknown, missing, ambiguous or of the wrong kind, used or not
  rules: [U3, L1]
  errors:
    Resources.Unknown.Properties.Nmae: ["`Name`"]
    Resources.Merged: [Nmae]
    Resources.Missing: [Name, Properties]
    Resources.List.Properties.Name: [a list, Type]
    Resources.Object.Properties.Names: [an object]
    Resources.Ambiguous: ["`Stage: !Ref Stage`", NoValue]
    Resources.Ssm: [Path]
    Resources.Text.Properties: [object]
Parameters: {Stage: {Type: String}}
Modules:
  M: {Parameters: {Name: {Type: String}, Names: {Type: CommaDelimitedList, Default: ""}}}
  Staged: {Parameters: {Stage: {Type: String, Default: dev}}}
  Read: {Parameters: {Path: {Type: "AWS::SSM::Parameter::Value<String>", Default: /name}}}
Resources:
  Unknown: {Type: Module::M, Properties: {Nmae: a}}
  Merged: {Type: Module::M, Properties: {Fn::Merge: [{Name: a}, {Nmae: a}]}}
  Missing: {Type: Module::M}
  List: {Type: Module::M, Properties: {Name: [a]}}
  Object: {Type: Module::M, Properties: {Name: a, Names: {a: b}}}
  Ambiguous: {Type: Module::Staged}
  Ssm: {Type: Module::Read}
  Text: {Type: Module::M, Properties: text}
---
Case:
  name: a list parameter takes text, a list, an import or nothing
  rules: [U3, K4, S1, S5]
  parameters: {Typed: "p, q"}
  exports: {more: "m,n"}
  fixed: []
  expect:
    Resources/TextR/Properties: {SecurityGroups: [first, a, b], UserData: a}
    Resources/TextLoose/Properties: {Cells: [first, [a, b]], Branch: [[<TextR>]], Spliced: [first, a, b]}
    Resources/ListR/Properties: {SecurityGroups: [first, "1", "2"], UserData: "1"}
    Resources/NoneR/Properties: {SecurityGroups: [first], UserData: ""}
    Resources/ImportR/Properties: {SecurityGroups: [first, m, n], UserData: m}
Parameters: {Typed: {Type: String}}
Modules:
  M:
    Parameters: {Names: {Type: CommaDelimitedList}, Any: {Default: [a, b]}}
    Conditions: {Always: !Equals [a, a]}
    Resources:
      R: {Type: AWS::EC2::Instance, Properties: {SecurityGroups: [first, !Ref Names], UserData: !Select [0, !Ref Names]}}
      Loose: {Type: Custom::Probe, Properties: {Cells: [first, !Ref Names], Branch: [!If [Always, [!Ref R], []]], Spliced: [first, !Ref Any]}}
Resources:
  Text: {Type: Module::M, Properties: {Names: "a, b"}}
  List: {Type: Module::M, Properties: {Names: [1, 2]}}
  None: {Type: Module::M, Properties: {Names: []}}
  Import: {Type: Module::M, Properties: {Names: !ImportValue more}}
---
Case:
  name: text from a parameter is trimmed as it is split, live or not
  rules: [U3, K4]
  parameters: {Live: "a, b", Fixed: " c ,d"}
  fixed: [Fixed]
  expect: {Resources/: [AWhole, AQueueC, AQueueD], Resources/AWhole/Properties/Items: [a, b]}
Parameters: {Live: {Type: String}, Fixed: {Type: String}}
Modules:
  M:
    Parameters: {Live: {Type: CommaDelimitedList}, Fixed: {Type: CommaDelimitedList}}
    Resources:
      Whole: {Type: Custom::Probe, Properties: {Items: !Ref Live}}
      Queue: {Map: {x: !Ref Fixed}, Type: AWS::SQS::Queue}
Resources: {A: {Type: Module::M}}
---
Case:
  name: the keys of parameters and resources are those that the module has by itself
  rules: [U3, U4, M4]
  expect:
    Resources/: [Topic, AQueue, AEachTyped, AEachValue, AEachTopic, AEachQueue, AEachEachless, AEachless, OutAQueue, OutText]
Modules:
  M:
    Parameters: {Typed: {Type: String}, Free: {}, Resource: {}}
    Resources:
      Queue: {Type: AWS::SQS::Queue}
      Eachless: {Type: AWS::SQS::Queue}
      Each: {Map: {x: [!Ref Typed, !Ref Free, !Ref Resource, !Ref Queue, !Ref Eachless]}, Type: Custom::Probe}
    Outputs: {Queue: {Value: !Ref Queue}, Typed: {Value: !Ref Typed}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  A: {Type: Module::M, Properties: {Typed: text, Free: value, Resource: !Ref Topic}}
  Out: {Map: {x: [!GetAtt A.Queue, !GetAtt A.Typed]}, Type: Custom::Probe}
---
Case:
  name: a known argument must meet its constraints
  rules: [U3]
  parameters: {Given: large}
  hides: [hunter2]
  errors:
    Resources.Listed.Properties.Size: ["`large`", AllowedValues, "`small`"]
    Resources.Item.Properties.Sizes: ["`huge`"]
    Resources.Low.Properties.Count: [MinValue, "1"]
    Resources.High.Properties.Count: [MaxValue, "10"]
    Resources.Word.Properties.Count: [not a number]
    Resources.Short.Properties.Name: [MinLength]
    Resources.Long.Properties.Secret: [MaxLength]
    Modules.Keyed.Resources.R.Properties.Found: [no key]
Parameters: {Given: {Type: String}}
Modules:
  M:
    Parameters:
      Size: {Type: String, Default: small, AllowedValues: [small]}
      Sizes: {Type: CommaDelimitedList, Default: small, AllowedValues: [small]}
      Count: {Type: Number, Default: 1, MinValue: 1, MaxValue: 10}
      Name: {Type: String, Default: ab, MinLength: 2}
      Secret: {Type: String, Default: a, MaxLength: 2, NoEcho: true}
  Keyed:
    Parameters: {Secret: {Type: String, NoEcho: true}}
    Mappings: {Known: {a: {b: c}}}
    Resources: {R: {Type: Custom::Probe, Properties: {Found: !FindInMap [Known, !Ref Secret, b]}}}
Resources:
  Listed: {Type: Module::M, Properties: {Size: !Ref Given}}
  Item: {Type: Module::M, Properties: {Sizes: [small, huge]}}
  Low: {Type: Module::M, Properties: {Count: 0}}
  High: {Type: Module::M, Properties: {Count: 10.5}}
  Word: {Type: Module::M, Properties: {Count: many}}
  Short: {Type: Module::M, Properties: {Name: é}}
  Long: {Type: Module::M, Properties: {Secret: hunter2}}
  Leaky: {Type: Module::Keyed, Properties: {Secret: hunter2}}
---
Case:
  name: constraints fix nothing, and spare an instance that is not created
  rules: [U3, X6]
  parameters: {Size: small}
  fixed: []
  expect: {Resources/: [OnR]}
Parameters: {Size: {Type: String}}
Conditions: {IsLarge: !Equals [!Ref Size, large]}
Modules:
  M: {Parameters: {Size: {Type: String, AllowedValues: [small]}}, Resources: {R: {Type: AWS::SNS::Topic}}}
Resources:
  "On": {Type: Module::M}
  "Off": {Type: Module::M, Condition: IsLarge, Properties: {Size: huge}}
---
Case:
  name: a family of instances is a collection of records
  rules: [U2, U4, U6, F3, F7, E2, R1, R2, R3]
  expect:
    Resources/: [JobsMailQueue, JobsPdfA4Queue, AlarmMail, AlarmPdfA4, ByArnMail, ByArnPdfA4, Probe]
    Resources/AlarmPdfA4/Properties: {Of: <JobsPdfA4Queue.Name>, Job: pdf-a4, Same: <JobsPdfA4Queue>, ById: <JobsPdfA4Queue.Arn>}
  probe:
    All: [<JobsMailQueue>, <JobsPdfA4Queue>]
    Spliced: [mail, 1, pdf-a4, 1]
    One: MAIL
    ByMembersId: <JobsMailQueue>
    Whole: {Queue: <JobsMailQueue>, Names: [mail, 1], Name: mail}
Modules:
  Worker:
    Parameters: {Name: {}}
    Resources: {Queue: {Type: AWS::SQS::Queue}}
    Outputs: {Queue: {Value: !Ref Queue}, Names: {Value: [!Ref Name, 1]}, Name: {Value: !Ref Name}}
Resources:
  Jobs: {Map: {job: [mail, pdf-a4]}, Type: Module::Worker, Properties: {Name: !Ref job}}
  Alarm:
    Map: {worker: !Ref Jobs}
    Type: Custom::Probe
    Properties:
      Of: !GetAtt worker.Queue.Name
      Job: !Ref worker::job
      Same: !GetAtt Jobs.$worker.Queue
      ById: !GetAtt Jobs${worker::Id}Queue.Arn
  ByArn: {Map: {queue: !GetAtt Jobs.*.Queue}, Type: Custom::Probe}
Probe:
  All: !GetAtt Jobs.*.Queue
  Spliced: !GetAtt Jobs.Names
  One: !Sub ${Jobs.mail.Name::Upper}
  ByMembersId: !GetAtt JobsMail.Queue
  Whole: !Ref Jobs.mail
---
Case:
  name: two instances may refer to each other
  rules: [U6]
  expect: {Resources/ARule/Properties: {From: <BGroup>}, Resources/BRule/Properties: {From: <AGroup>}}
Modules:
  M:
    Parameters: {Peer: {Type: String}}
    Resources: {Group: {Type: AWS::EC2::SecurityGroup}, Rule: {Type: Custom::Probe, Properties: {From: !Ref Peer}}}
    Outputs: {Group: {Value: !Ref Group}}
Resources:
  A: {Type: Module::M, Properties: {Peer: !GetAtt B.Group}}
  B: {Type: Module::M, Properties: {Peer: !GetAtt A.Group}}
---
Case:
  name: an output that is unknown, switched off, or no text
  rules: [U6, U9]
  refused: {Unknown: [Nmae, "`Name`", "`Off`"], "Off": [switch], Whole: [an instance, "Instance.Output"], Nested: [nested stack]}
Modules:
  M:
    Conditions: {Never: !Equals [a, b]}
    Outputs: {Name: {Value: a}, "Off": {Value: a, Condition: Never}}
Resources:
  A: {Type: Module::M}
Probe:
  Unknown: !GetAtt A.Nmae
  Off: !GetAtt A.Off
  Whole: !Sub ${A}-x
  Nested: !GetAtt A.Outputs.Name
---
Case: {name: outputs that are made from each other, rules: [U6], fails: [cycle, A.Out]}
Modules: {M: {Parameters: {In: {}}, Outputs: {Out: {Value: !Ref In}}}}
Resources:
  A: {Type: Module::M, Properties: {In: !GetAtt B.Out}}
  B: {Type: Module::M, Properties: {In: !GetAtt A.Out}}
Probe: {Out: !GetAtt A.Out}
---
Case:
  name: a list has an output or a member only while its conditions hold
  rules: [U6, U7, R3]
  parameters: {Stage: prod}
  fixed: []
  probe: {Alarms: [<JobsAAlarm>, <JobsBAlarm>], Subnets: [<NetSubnetX>, last]}
  redeploy: [{parameters: {Stage: dev}, probe: {Alarms: [<JobsBAlarm>], Subnets: [last]}}]
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Modules:
  Worker:
    Parameters: {Level: {Type: String}}
    Conditions: {IsWatched: !Equals [!Ref Level, prod]}
    Resources: {Alarm: {Type: AWS::CloudWatch::Alarm, Condition: IsWatched}}
    Outputs: {Alarm: {Value: !Ref Alarm, Condition: IsWatched}}
  Network:
    Resources: {Subnet: {Map: {x: [x]}, Type: AWS::EC2::Subnet}}
    Outputs: {Subnets: {Value: !Ref Subnet}}
Resources:
  Jobs: {Map: {level: {a: !Ref Stage, b: prod, c: dev}}, Type: Module::Worker, Properties: {Level: !Ref level}}
  Net: {Type: Module::Network, Condition: IsProd}
Probe: {Alarms: !GetAtt Jobs.*.Alarm, Subnets: [!GetAtt Net.Subnets, last]}
---
Case:
  name: LogicalIds keeps the IDs of a live stack
  rules: [U4, U5, U6]
  expect:
    Resources/: [Role, Task, WebTask, OldRole, MailRoleV2, MailTaskV2, ThirdTask, Third, Probe]
    Resources/WebTask/Properties/Role: <OldRole.Arn>
    Outputs/: [Arn, WebArn, MailArnV2, Kept]
    Outputs/WebArn: {Value: <OldRole.Arn>, Export: {Name: web-arn}}
  probe: {Instance: <ThirdTask>, ById: <OldRole>}
Modules:
  Service:
    Parameters: {Name: {Type: String}}
    Resources:
      Role: {Type: AWS::IAM::Role}
      Task: {Type: Custom::Probe, Properties: {Role: !GetAtt Role.Arn}}
    Outputs:
      Arn: {Value: !GetAtt Role.Arn, Export: {Name: !Sub "${Name}-arn"}}
      Task: {Value: !Ref Task}
Resources:
  Main: {Type: Module::Service, Properties: {Name: main}, LogicalIds: "*"}
  Second: {Type: Module::Service, Properties: {Name: web}, LogicalIds: {"*": "Web*", Role: OldRole}}
  Third: {Type: Module::Service, Properties: {Name: third}, LogicalIds: {Role: Third, Arn: Kept}}
  Others: {Map: {job: [mail]}, Type: Module::Service, Properties: {Name: !Ref job}, LogicalIds: !Sub "${job::Id}*V2"}
Probe: {Instance: !GetAtt Third.Task, ById: !Ref OldRole}
---
Case:
  name: an inner ID may be a member's, a nested resource's, or one that is switched off
  rules: [U4, U5, U8]
  expect: {Resources/: [One, Two], Resources/Two/DeletionPolicy: Retain}
Modules:
  Inner: {Resources: {Table: {Type: AWS::DynamoDB::Table}}}
  Outer:
    Conditions: {Never: !Equals [a, b]}
    Resources:
      Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
      Data: {Type: Module::Inner, LogicalIds: "Main*"}
      Spare: {Type: Module::Inner, Condition: Never}
Resources:
  A:
    Type: Module::Outer
    LogicalIds: {QueueA: One, MainTable: Two, SpareTable: Three}
    Overrides: {MainTable: {DeletionPolicy: Retain}, SpareTable: {DeletionPolicy: Retain}}
---
Case:
  name: LogicalIds that would replace something
  rules: [U5]
  errors:
    Resources.A.LogicalIds.Tabel: ["`Table`"]
    Resources.B.LogicalIds.Name: [inner ID]
    Resources.C.LogicalIds.QueueB: [QueueA]
    Resources.D.LogicalIds: [one `*`]
    Resources.E.LogicalIds: [one `*`]
    Resources.F.LogicalIds.Table: [legal]
    Resources.G.LogicalIds: [known]
Modules:
  M:
    Resources: {Table: {Type: AWS::DynamoDB::Table}, Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}}
    Outputs: {Name: {Value: a}}
Resources:
  A: {Type: Module::M, LogicalIds: {Tabel: Ledger}}
  B: {Type: Module::M, LogicalIds: {Name: Kept}}
  C: {Type: Module::M, LogicalIds: {QueueB: Kept}}
  D: {Type: Module::M, LogicalIds: Old}
  E: {Type: Module::M, LogicalIds: "*Old*"}
  F: {Type: Module::M, LogicalIds: {Table: "Old*"}}
  G: {Type: Module::M, LogicalIds: !Sub "${AWS::StackName}*"}
---
Case:
  name: IDs that clash
  rules: [U4, F5]
  errors: {Resources.Orders: [OrdersTable, a resource], Resources.Two: ["`One`", "`Two`"], Resources.Size: [SizeTable, a parameter]}
Parameters: {SizeTable: {Type: String}}
Modules: {Store: {Resources: {Table: {Type: AWS::DynamoDB::Table}}}}
Resources:
  Orders: {Type: Module::Store}
  OrdersTable: {Type: AWS::DynamoDB::Table}
  One: {Type: Module::Store, LogicalIds: "*"}
  Two: {Type: Module::Store, LogicalIds: "*"}
  Size: {Type: Module::Store}
---
Case: {name: two instances export one name, rules: [U6, F5], fails: [AUrl, BUrl, url]}
Modules: {M: {Outputs: {Url: {Value: a, Export: {Name: url}}}}}
Resources: {A: {Type: Module::M}, B: {Type: Module::M}, Topic: {Type: AWS::SNS::Topic}}
---
Case:
  name: an instance's condition and dependencies go to all that it makes
  rules: [U7, R4, F8]
  parameters: {Enabled: "yes", Stage: prod}
  fixed: []
  expect:
    Resources/: [Topic, AppQueue, AppAlarm, StepAQueue, StepBQueue, Last]
    Resources/AppAlarm/DependsOn: [AppQueue, Topic]
    Resources/StepBQueue/DependsOn: [StepAQueue]
    Resources/Last/DependsOn: [StepAQueue, StepBQueue]
    Outputs/: [AppUrl, StepAUrl, StepBUrl]
  redeploy:
    - {parameters: {Stage: dev}, expect: {Resources/AppAlarm: absent, Resources/AppQueue/DependsOn: [Topic]}}
    - {parameters: {Enabled: "no"}, expect: {Resources/: [Topic, StepAQueue, StepBQueue, Last], Outputs/AppUrl: absent}}
Parameters: {Enabled: {Type: String}, Stage: {Type: String}}
Conditions: {IsOn: !Equals [!Ref Enabled, "yes"]}
Modules:
  App:
    Parameters: {Stage: {Type: String}, Name: {}}
    Conditions: {IsProd: !Equals [!Ref Stage, prod]}
    Resources:
      Queue: {Type: AWS::SQS::Queue}
      Alarm: {Type: AWS::CloudWatch::Alarm, Condition: IsProd, DependsOn: Queue}
    Outputs: {Url: {Value: !Ref Queue, Export: {Name: !Ref Name}}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  App: {Type: Module::App, Condition: IsOn, DependsOn: Topic, Properties: {Name: app}}
  Step: {Map: {x: [a, b]}, MapOptions: {BatchSize: 1}, Type: Module::App, Properties: {Stage: dev, Name: !Ref x}}
  Last: {Type: AWS::SNS::Topic, DependsOn: Step}
---
Case:
  name: what an instance cannot have
  rules: [U7, U8]
  errors:
    Resources.A.DeletionPolicy: [Overrides]
    Resources.B.Override: ["`Overrides`"]
    Resources.C.Overrides.Tabel: ["`Table`"]
    Resources.D.Overrides.Table.Type: [Properties]
    Resources.E.Overrides.Table: [object]
    Modules.Store.Resources.Table: [FTable, itself, "`F`"]
    Resources.Fn::ForEach::Loop: ["`Map`"]
Modules: {Store: {Resources: {Table: {Type: AWS::DynamoDB::Table}}}}
Resources:
  A: {Type: Module::Store, DeletionPolicy: Retain}
  B: {Type: Module::Store, Override: {}}
  C: {Type: Module::Store, Overrides: {Tabel: {DeletionPolicy: Retain}}}
  D: {Type: Module::Store, Overrides: {Table: {Type: AWS::SQS::Queue}}}
  E: {Type: Module::Store, Overrides: {Table: Retain}}
  F: {Type: Module::Store, DependsOn: F}
  Fn::ForEach::Loop: [x, [a], {"G${x}": {Type: Module::Store}}]
---
Case:
  name: overrides are merged in the caller's terms, the outermost last
  rules: [U8, E6]
  parameters: {Stage: prod}
  output: {Resources/AInnerR/Properties/Gone: absent, Resources/AInnerR/Metadata: absent}
  expect:
    Resources/AInnerR:
      Type: Custom::Probe
      DeletionPolicy: Retain
      Properties: {Deep: {Kept: 1, Middle: <AR>, Outer: <R>, Both: outer}, List: [c], Skipped: own}
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Modules:
  Inner:
    Resources:
      R: {Type: Custom::Probe, Metadata: {a: b}, Properties: {Deep: {Kept: 1, Both: inner}, List: [a, b], Gone: 1, Skipped: own}}
  Outer:
    Resources:
      R: {Type: AWS::SNS::Topic}
      Inner: {Type: Module::Inner, Overrides: {R: {Properties: {Deep: {Middle: !Ref R, Both: middle}}}}}
Resources:
  R: {Type: AWS::SNS::Topic}
  A:
    Type: Module::Outer
    Overrides:
      InnerR:
        DeletionPolicy: !If [IsProd, Retain, Delete]
        Metadata: !Ref AWS::NoValue
        Properties: {Deep: {Outer: !Ref R, Both: outer}, List: [c], Gone: !Ref "AWS::NoValue", Skipped: {Fn::OmitEmpty: ""}}
---
Case:
  name: a condition that arguments decide leaves no trace
  rules: [U9]
  exports: {key: imported}
  output:
    Conditions: absent
    Resources/: [Key, NoneQueue, ArnQueue, ArnGrant, RefQueue, RefGrant, ImportQueue, ImportGrant, SubQueue, SubGrant, JoinQueue, JoinGrant]
  expect: {Resources/NoneQueue/Properties: {}, Resources/ArnQueue/Properties: {Grant: <ArnGrant>, Key: <Key.Arn>}}
Modules:
  M:
    Parameters: {KeyArn: {Type: String, Default: ""}}
    Mappings: {Switches: {Grants: {Are: "on"}}}
    Conditions:
      IsOn: !Equals [!FindInMap [Switches, Grants, Are], "on"]
      HasKey: !And [!Not [!Equals ["", !Ref KeyArn]], !Condition IsOn]
    Resources:
      Grant: {Type: Custom::Probe, Condition: HasKey}
      Queue: {Type: Custom::Probe, Properties: {Grant: !If [HasKey, !Ref Grant, !Ref "AWS::NoValue"], Key: {Fn::OmitEmpty: !Ref KeyArn}}}
Resources:
  Key: {Type: AWS::KMS::Key}
  None: {Type: Module::M}
  Arn: {Type: Module::M, Properties: {KeyArn: !GetAtt Key.Arn}}
  Ref: {Type: Module::M, Properties: {KeyArn: !Ref Key}}
  Import: {Type: Module::M, Properties: {KeyArn: !ImportValue key}}
  Sub: {Type: Module::M, Properties: {KeyArn: !Sub "${Key}/*"}}
  Join: {Type: Module::M, Properties: {KeyArn: !Join ["", [!Ref "AWS::Region", !Ref Key]]}}
---
Case:
  name: a condition stays live through a Fn::If in an argument
  rules: [U9]
  parameters: {Stage: dev, Extra: ""}
  fixed: []
  expect: {Resources/: [Key]}
  redeploy:
    - {parameters: {Stage: prod}, expect: {Resources/: [Key, AGrant, AListed], Resources/AGrant/Properties/Key: <Key.Arn>}}
    - {parameters: {Extra: given}, expect: {Resources/: [Key, AGrant], Resources/AGrant/Properties/Key: given}}
Parameters: {Stage: {Type: String}, Extra: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Modules:
  M:
    Parameters: {KeyArn: {Type: String}, Names: {Type: CommaDelimitedList}}
    Conditions: {HasKey: !Not [!Equals [!Ref KeyArn, ""]], HasNames: !Not [!Equals [!Join ["", !Ref Names], ""]]}
    Resources:
      Grant: {Type: Custom::Probe, Condition: HasKey, Properties: {Key: !Ref KeyArn}}
      Listed: {Type: Custom::Probe, Condition: HasNames}
Resources:
  Key: {Type: AWS::KMS::Key}
  A: {Type: Module::M, Properties: {KeyArn: !If [IsProd, !GetAtt Key.Arn, !Ref Extra], Names: !If [IsProd, [!Ref Key], []]}}
---
Case:
  name: members that are switched off are counted, and leave no trace
  rules: [U9, F7, R3]
  output: {Conditions: absent}
  expect: {Resources/: [AQueueB, AAlarmB, AAll], Resources/AAlarmB/Properties: {Index: 1}, Resources/AAll/Properties: {Queues: [<AQueueB>]}}
Modules:
  M:
    Parameters: {Wanted: {Type: String}}
    Conditions: {Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref x, !Ref Wanted]}}
    Resources:
      Queue: {Map: {x: [a, b]}, Condition: Is.$x, Type: AWS::SQS::Queue}
      Alarm: {Map: {queue: !Ref Queue}, Type: Custom::Probe, Properties: {Index: !Ref queue::Index}}
      All: {Type: Custom::Probe, DependsOn: Queue, Properties: {Queues: !Ref Queue.*}}
Resources: {A: {Type: Module::M, Properties: {Wanted: b}}}
---
Case:
  name: a reference to what is left out
  rules: [U9, N3]
  errors:
    Modules.M.Resources.User.Properties.Of: [AGrant, not created]
    Modules.M.Resources.User.DependsOn: [AGrant]
    Resources.Outside.Properties.Of: [AGrant]
Modules:
  M:
    Conditions: {Never: !Equals [a, b]}
    Resources:
      Grant: {Type: Custom::Probe, Condition: Never}
      User: {Type: Custom::Probe, DependsOn: Grant, Properties: {Of: !Sub "${Grant.Arn}"}}
Resources:
  A: {Type: Module::M}
  Outside: {Type: Custom::Probe, Properties: {Of: !Ref AGrant}}
---
Case: {name: any other attribute may be empty, rules: [U9, N3], errors: {Modules.M.Conditions.Has: ["the resource `Key`", "instance `A`"]}}
Modules:
  M:
    Parameters: {Id: {Type: String}}
    Conditions: {Has: !Not [!Equals [!Ref Id, ""]]}
    Resources: {Grant: {Type: Custom::Probe, Condition: Has}}
Resources:
  Key: {Type: AWS::KMS::Key}
  A: {Type: Module::M, Properties: {Id: !GetAtt Key.KeyId}}
---
Case:
  name: a fault of value in an instance that is switched off is forgiven
  rules: [U7, G7]
  parameters: {Stage: dev}
  expect: {Resources/: [Topic]}
  redeploy: [{parameters: {Stage: prod}, stopped: [Stage]}]
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Locals: {Rows: {prod: {Names: [a]}}}
Modules:
  M:
    Parameters: {Names: {}}
    Resources: {Queue: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}, R: {Type: Custom::Probe, Properties: {Names: !Ref Names}}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  A: {Type: Module::M, Condition: IsProd, Properties: {Names: !GetAtt Rows.$Stage.Names}}
---
Case: {name: the name of a mapping must be known, rules: [U9], fails: [name of a mapping, known]}
Modules:
  M:
    Mappings: {stack: {a: {b: c}}}
    Resources: {R: {Type: Custom::Probe, Properties: {Found: !FindInMap [!Ref "AWS::StackName", a, b]}}}
Resources: {A: {Type: Module::M}}
---
Case:
  name: what SAM makes follows its resource's ID
  rules: [U10, U11]
  output:
    Resources/MailWatch/Properties:
      Role: !GetAtt HandlerRole.Arn
      Alias: !Ref Handler.Alias
      Api: !Sub ${ServerlessRestApi}/${Handler.Version}
      Id: Handler
    Resources/Handler/Properties/Events/Get/Properties/RestApiId: MailApi
Modules:
  Worker:
    Resources:
      Api: {Type: AWS::Serverless::Api}
      Function:
        Type: AWS::Serverless::Function
        Properties: {AutoPublishAlias: live, Events: {Get: {Type: Api, Properties: {RestApiId: !Ref Api::LogicalId}}}}
      Watch:
        Type: Custom::Probe
        Properties:
          Role: !GetAtt FunctionRole.Arn
          Alias: !Ref Function.Alias
          Api: !Sub ${ServerlessRestApi}/${Function.Version}
          Id: !Ref Function::LogicalId
Resources: {Mail: {Type: Module::Worker, LogicalIds: {Function: Handler}}}
---
Case:
  name: a name that SAM does not make, and inner IDs in plain text
  rules: [U10, U11]
  errors:
    Watch.Properties.Role: [FunctionRoel]
    Function.Properties.Events.Get.Properties.RestApiId: ["!Ref Api::LogicalId", AApi]
    Link.Properties.Source.Id: ["Function::LogicalId"]
    Signal.Properties.Script: ["${Watch::LogicalId}"]
    Joined.Properties.Script: ["${GroupA::LogicalId}"]
Modules:
  M:
    Resources:
      Api: {Type: AWS::Serverless::Api}
      Function: {Type: AWS::Serverless::Function, Properties: {Events: {Get: {Type: Api, Properties: {RestApiId: Api}}}}}
      Link: {Type: AWS::Serverless::Connector, Properties: {Source: {Id: Function}}}
      Watch: {Type: Custom::Probe, Properties: {Role: !Ref FunctionRoel}}
      Signal: {Type: Custom::Probe, Properties: {Script: !Sub "cfn-signal --stack ${AWS::StackName} --resource=Watch\n"}}
      Group: {Map: {x: [a]}, Type: Custom::Probe}
      Joined: {Type: Custom::Probe, Properties: {Script: !Join ["", [!Ref "AWS::Region", " --resource ", GroupA]]}}
      Fine: {Type: Custom::Probe, Properties: {Script: !Sub "--resource-id Watch --resource Other --resource ${Watch::LogicalId}"}}
Resources: {A: {Type: Module::M}}
---
Case: {name: an ID in plain text is right if it is kept, rules: [U11], expect: {Resources/Group/Properties/Script: cfn-signal --resource Group}}
Modules: {M: {Resources: {Group: {Type: Custom::Probe, Properties: {Script: cfn-signal --resource Group}}}}}
Resources: {A: {Type: Module::M, LogicalIds: "*"}}
---
Case:
  name: the logical ID of a resource or a member as text
  rules: [U11]
  probe: {Plain: Topic, Member: QueueA, Lower: queuea, Each: [QueueA-QueueA], Topic: 1}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Plain: !Ref Topic::LogicalId
  Member: !Ref Queue.a::LogicalId
  Lower: !Sub ${QueueA::LogicalId::Lower}
  Each: {Fn::Map: [!Sub "${q::LogicalId}-${Queue.$q::LogicalId}", {q: !Ref Queue}]}
  ${Topic::LogicalId}: 1
---
Case:
  name: only a resource has a logical ID
  rules: [U11]
  refused: {Parameter: [Stage], Unknown: [nothing is called], Attribute: [Topic.Arn], Instance: [instance]}
Parameters: {Stage: {Type: String}}
Modules: {M: {}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  A: {Type: Module::M}
Probe:
  Parameter: !Ref Stage::LogicalId
  Unknown: !Ref Absent::LogicalId
  Attribute: !Sub ${Topic.Arn::LogicalId}
  Instance: !Ref A::LogicalId
---
Case:
  name: a fault is reported once, with each instance that led there
  rules: [L1]
  errors: {Modules.Inner.Resources.R.Properties.Title: ["`AInner`", "`JobsB`"]}
Modules:
  Inner: {Parameters: {Row: {}}, Resources: {R: {Type: Custom::Probe, Properties: {Title: !GetAtt Row.Title}}}}
  Outer: {Resources: {AInner: {Type: Module::Inner, Properties: {Row: {}}}}}
Resources:
  Jobs: {Map: {x: [a, b]}, Type: Module::Outer}
---
Case:
  name: a condition in a record stays the caller's, and the ARN of a serverless function is never empty
  rules: [U2, U3, U9]
  parameters: {Stage: prod}
  expect: {Resources/AR/Properties: {Theirs: 1, Own: 2}}
Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Modules:
  M:
    Parameters: {Arn: {Type: String}, Row: {}}
    Conditions: {Has: !Not [!Equals [!Ref Arn, ""]], IsProd: !Equals [a, b]}
    Locals: {Own: {When: {Condition: IsProd}}}
    Resources:
      R: {Type: Custom::Probe, Condition: Has, Properties: {Theirs: !If [!GetAtt Row.When, 1, 2], Own: !If [!GetAtt Own.When, 1, 2]}}
Resources:
  Function: {Type: AWS::Serverless::Function}
  A: {Type: Module::M, Properties: {Arn: !GetAtt Function.Arn, Row: {When: {Condition: IsProd}}}}
---
Case:
  name: the empty items of a written list make no wildcard
  rules: [U3, K4]
  expect: {Resources/BlankR/Properties: {Arns: [], Count: 0}, Resources/StrayR/Properties: {Arns: ["arn:logs*"], Count: 2}}
Modules:
  M:
    Parameters: {Names: {Type: CommaDelimitedList}}
    Resources: {R: {Type: Custom::Probe, Properties: {Arns: {Fn::Map: [!Sub "arn:${x}*", {x: !Ref Names}]}, Count: {Fn::Length: !Ref Names}}}}
Resources:
  Blank: {Type: Module::M, Properties: {Names: [""]}}
  Stray: {Type: Module::M, Properties: {Names: [" logs", ""]}}
---
Case: {name: a list with a type holds only texts, rules: [U3], errors: {"Resources.A.Properties.Names[1]": [an object, Type]}}
Modules: {M: {Parameters: {Names: {Type: CommaDelimitedList}}}}
Resources: {A: {Type: Module::M, Properties: {Names: [a, {b: c}]}}}
---
Case: {name: no message shows a part of a secret argument or another case of it, rules: [U3], fails: ["****"], hides: [hunter2, HUNTER2]}
Modules:
  M:
    Parameters: {Login: {Type: String, NoEcho: true}}
    Resources:
      R:
        Type: Custom::Probe
        Properties: {Part: {Fn::Range: !Select [1, !Split [":", !Ref Login]]}, Upper: {Fn::Calc: "${Login::Upper}"}}
Resources: {A: {Type: Module::M, Properties: {Login: "admin:hunter2"}}}
---
Case:
  name: a logical ID as text is not looked up again
  rules: [U2, U11]
  expect: {Resources/AUser/DependsOn: [AQueue, Queue]}
Modules:
  M:
    Parameters: {Other: {Type: String}}
    Resources:
      Queue: {Type: AWS::SQS::Queue}
      User: {Type: Custom::Probe, DependsOn: [!Ref Other, !Ref Queue::LogicalId]}
Resources:
  Queue: {Type: AWS::SQS::Queue}
  A: {Type: Module::M, Properties: {Other: !Ref Queue::LogicalId}}
---
Case:
  name: the test of a list for being empty grows with its items, and stays live
  rules: [U9, S2, E7]
  parameters: {P: none}
  fixed: []
  max_bytes: 20000
  expect: {Resources/: [Probe]}
  redeploy: [{parameters: {P: "7"}, expect: {Resources/: [Probe, ItemsR, MembersR, QueueA], Resources/ItemsR/Properties/Name: 7-key}}]
Parameters: {P: {Type: String}}
Conditions:
  C0: !Equals [!Ref P, "0"]
  C1: !Equals [!Ref P, "1"]
  C2: !Equals [!Ref P, "2"]
  C3: !Equals [!Ref P, "3"]
  C4: !Equals [!Ref P, "4"]
  C5: !Equals [!Ref P, "5"]
  C6: !Equals [!Ref P, "6"]
  C7: !Equals [!Ref P, "7"]
  C8: !Equals [!Ref P, "8"]
  C9: !Equals [!Ref P, "9"]
  C10: !Equals [!Ref P, "10"]
  C11: !Equals [!Ref P, "11"]
  C12: !Equals [!Ref P, "12"]
  C13: !Equals [!Ref P, "13"]
  C14: !Equals [!Ref P, "14"]
  C15: !Equals [!Ref P, "15"]
Modules:
  M:
    Parameters: {Names: {Type: CommaDelimitedList}, Name: {Type: String, Default: ""}}
    Conditions: {Has: !Not [!Equals [!Join ["", !Ref Names], ""]]}
    Resources: {R: {Type: Custom::Probe, Condition: Has, Properties: {Name: {Fn::OmitEmpty: !Ref Name}}}}
Resources:
  Probe: {Type: Custom::Probe}
  Queue: {Map: {x: [a]}, Condition: C7, Type: AWS::SQS::Queue}
  Members: {Type: Module::M, Properties: {Names: !Ref Queue}}
  Items:
    Type: Module::M
    Properties:
      Name: !Sub ${P}-key
      Names: [!If [C0, !Ref P, !Ref "AWS::NoValue"], !If [C1, !Ref P, !Ref "AWS::NoValue"], !If [C2, !Ref P, !Ref "AWS::NoValue"], !If [C3, !Ref P, !Ref "AWS::NoValue"], !If [C4, !Ref P, !Ref "AWS::NoValue"], !If [C5, !Ref P, !Ref "AWS::NoValue"], !If [C6, !Ref P, !Ref "AWS::NoValue"], !If [C7, !Ref P, !Ref "AWS::NoValue"], !If [C8, !Ref P, !Ref "AWS::NoValue"], !If [C9, !Ref P, !Ref "AWS::NoValue"], !If [C10, !Ref P, !Ref "AWS::NoValue"], !If [C11, !Ref P, !Ref "AWS::NoValue"], !If [C12, !Ref P, !Ref "AWS::NoValue"], !If [C13, !Ref P, !Ref "AWS::NoValue"], !If [C14, !Ref P, !Ref "AWS::NoValue"], !If [C15, !Ref P, !Ref "AWS::NoValue"]]
