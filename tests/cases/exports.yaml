Case:
  name: a list attribute is exported
  rules: [X1, X2]
  attributes: {Endpoint.DnsEntries: ["Z1:a.example", "Z2:b.example"]}
  expect:
    Outputs/Dns: {Value: "Z1:a.example,Z2:b.example", Export: {Name: "Vpc:DnsEntries"}}
    Outputs/Id/Value: <Endpoint.Id>
Resources: {Endpoint: {Type: AWS::EC2::VPCEndpoint}}
Outputs:
  Dns: {Value: {"Fn::GetAtt": [Endpoint, DnsEntries]}, Export: {Name: "Vpc:DnsEntries"}}
  Id: {Value: !GetAtt Endpoint.Id}
---
Case:
  name: the other stack picks from it
  rules: [X3, X4]
  exports: {"Vpc:DnsEntries": "Z1:a.example,Z2:b.example", stack-cdk: "p,1||q", Net.Ids: "m,n"}
  expect:
    Resources/R/Properties:
      Host: "Z1:a.example:443"
      All: ["Z1:a.example", "Z2:b.example"]
      Cdk: ["p,1", q]
      Joined: m+n
      Text: "p,1||q"
      ByHand: q
Conditions: {C: !Equals [a, a]}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Host: !Join ["", [!Select [0, !ImportValue "Vpc:DnsEntries"], ":443"]]
      All: {"Fn::ImportList": "Vpc:DnsEntries"}
      Cdk: {"Fn::ImportList": [!Sub "${AWS::StackName}-cdk", "||"]}
      Joined: !Join ["+", !If [C, {"Fn::GetStackOutput": {StackName: Net, OutputName: Ids}}, [z]]]
      Text: !ImportValue stack-cdk
      ByHand: !Select [1, !Split ["||", !ImportValue stack-cdk]]
---
Case:
  name: every kind of list
  rules: [X1, X2]
  pin: false
  parameters: {Ids: "a,b"}
  attributes: {Mine.Names: [m, n]}
  expect:
    Outputs/Parameter/Value: a,b
    Outputs/Written/Value: <Mine>,x y,a,b,80
    Outputs/Zones/Value: eu-west-1a,eu-west-1b,eu-west-1c
    Outputs/Found/Value: f,g
    Outputs/FoundText/Value: t
    Outputs/Branch/Value: p,q
    Outputs/Topics/Value: arn1,arn2
    Outputs/Custom/Value: m;n
  redeploy: [{parameters: {Ids: "c,d,e"}, expect: {Outputs/Parameter/Value: "c,d,e", Outputs/Branch/Value: none}}]
Parameters: {Ids: {Type: CommaDelimitedList}}
Mappings: {M: {eu-west-1: {List: [f, g], Text: t}, us-east-1: {List: [h], Text: u}}}
Conditions: {C: !Equals [!Join ["", !Ref Ids], ab]}
Resources: {Mine: {Type: Custom::Probe}}
Outputs:
  Parameter: {Value: !Ref Ids, Export: {Name: ids}}
  Written: {Value: [!Ref Mine, x y, !Ref Ids, 80]}
  Zones: {Value: !GetAZs ""}
  Found: {Value: !FindInMap [M, !Ref "AWS::Region", List]}
  FoundText: {Value: !FindInMap [M, !Ref "AWS::Region", Text]}
  Branch: {Value: !If [C, [p, q], none]}
  Topics: {Value: !Ref "AWS::NotificationARNs"}
  Custom: {Value: !GetAtt Mine.Names, Delimiter: ";"}
---
Case:
  name: the delimiter of AWS CDK for the whole template
  rules: [X2, X4]
  exports: {cdk: "p,1||q"}
  expect: {Outputs/Out/Value: "a,1||b", Outputs/Own/Value: a b, Outputs/In/Value: q}
Transform: [{Name: ListExtensions, Parameters: {Delimiter: "||"}}]
Outputs:
  Out: {Value: ["a,1", b]}
  Own: {Value: [a, b], Delimiter: " "}
  In: {Value: !Select [1, !ImportValue cdk]}
---
Case: {name: an item holds the delimiter, rules: [X6], fails: [Subjects, "CN=a,O=b", Delimiter]}
Outputs: {Subjects: {Value: ["CN=a,O=b", c], Export: {Name: subjects}}}
---
Case: {name: an item runs into the delimiter, rules: [X6], fails: [Pipes, Delimiter]}
Outputs: {Pipes: {Value: ["a|", b], Delimiter: "||", Export: {Name: pipes}}}
---
Case: {name: an empty export, rules: [X6, K4], fails: [Ids, empty, Condition]}
Parameters: {Names: {Type: CommaDelimitedList, Default: ""}}
Outputs: {Ids: {Value: !Ref Names, Export: {Name: ids}}}
---
Case: {name: an empty output that is not exported, rules: [X6], expect: {Outputs/Ids/Value: ""}}
Outputs: {Ids: {Value: []}}
---
Case: {name: objects cannot be an output, rules: [X6], fails: [Tags]}
Outputs: {Tags: {Value: [{Key: a}]}}
---
Case: {name: an export that is too long, rules: [X6], fails: [Long, "024"]}
Outputs:
  Long:
    Export: {Name: long}
    Value:
      Fn::Map:
        - !Sub "0123456789-0123456789-0123456789-${x}${y}"
        - [{x: [a, b, c, d, e, f]}, {y: [a, b, c, d, e, f]}]
---
Case:
  name: an empty export that is switched off stays live
  rules: [X6, K4]
  parameters: {Names: ""}
  expect: {Outputs/: []}
  redeploy: [{parameters: {Names: "a,b"}, expect: {Outputs/Ids/Value: "a,b"}}]
Parameters: {Names: {Type: CommaDelimitedList}}
Conditions: {HasNames: !Not [!Equals [!Join ["", !Ref Names], ""]]}
Outputs: {Ids: {Condition: HasNames, Value: !Ref Names, Export: {Name: ids}}}
---
Case:
  name: a property that takes a list gets one
  rules: [X5, X7, X4]
  exports: {subnets: "s1,s2", role: "a,b"}
  attributes: {Child.Outputs.Groups: "g1,g2"}
  expect:
    Resources/Function/Properties: {Role: "a,b", VpcConfig: {SubnetIds: [s1, s2], SecurityGroupIds: [g1, g2]}}
    Resources/Child/Properties/Parameters: {Subnets: "s1,s2", Queues: "<QueueA>,<QueueB>", Name: plain}
Resources:
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Child:
    Type: AWS::CloudFormation::Stack
    Properties:
      Parameters: {Subnets: {"Fn::ImportList": subnets}, Queues: !Ref Queue, Name: plain}
  Function:
    Type: AWS::Lambda::Function
    Properties:
      Role: !ImportValue role
      VpcConfig: {SubnetIds: !ImportValue subnets, SecurityGroupIds: !GetAtt Child.Outputs.Groups}
---
Case: {name: a comma cannot pass to a nested stack, rules: [X7], fails: [Names, comma]}
Resources:
  Child: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {Names: ["a,b", c]}}}
---
Case:
  name: our lists are exported
  rules: [X1]
  exports: {theirs: "p,q"}
  attributes: {Cache.ReadEndPoint.Addresses.List: [r1, r2]}
  expect:
    Outputs/Range/Value: 0,1
    Outputs/Concat/Value: a,b
    Outputs/Take/Value: eu-west-1a,eu-west-1b
    Outputs/Import/Value: p;q
    Outputs/Local/Value: a,true,1.5
    Outputs/Split/Value: a,b
    Outputs/Cidr/Value: <cidr 0>,<cidr 1>
    Outputs/Dotted/Value: r1,r2
    Outputs/EachA/Value: 1,2
    Outputs/EachB/Value: text
    Outputs/Single/Value: a
Locals: {Items: [a, true, 1.5]}
Resources:
  Cache: {Type: AWS::ElastiCache::ReplicationGroup}
Outputs:
  Range: {Value: {Fn::Range: 2}}
  Concat: {Value: {Fn::Concat: [[a], [b]]}}
  Take: {Value: {Fn::Take: [2, !GetAZs ""]}}
  Import: {Value: {Fn::ImportList: theirs}, Delimiter: ";"}
  Local: {Value: !Ref Items}
  Split: {Value: !Split [/, a/b]}
  Cidr: {Value: !Cidr [10.0.0.0/16, 2, 8]}
  Dotted: {Value: !GetAtt Cache.ReadEndPoint.Addresses.List}
  Each: {Map: {x: {a: [1, 2], b: text}}, Value: !Ref x}
  Single: {Value: [a], Export: {Name: single}}
---
Case: {name: an output that is text is not touched, rules: [X1, G1], unchanged: true}
Parameters: {Stage: {Type: String}, Names: {Type: CommaDelimitedList}}
Mappings: {M: {dev: {Mixed: [a], Text: t}, prod: {Mixed: b, Text: u}}}
Conditions: {C: !Equals [a, a]}
Resources:
  Child: {Type: AWS::CloudFormation::Stack}
  Mine: {Type: Custom::Probe}
Outputs:
  Mixed: {Value: !FindInMap [M, !Ref Stage, Mixed]}
  Import: {Value: !ImportValue theirs}
  Nested: {Value: !GetAtt Child.Outputs.Names}
  Custom: {Value: !GetAtt Mine.DnsEntries}
  Picked: {Value: !Select [0, !Ref Names]}
  Chosen: {Value: !If [C, "a,b", !Ref AWS::NoValue]}
  Blank: {Value: "", Export: {Name: blank}}
---
Case:
  name: a list that is the whole value stays live and needs no value
  rules: [X1, X6, G6]
  region: none
  fixed: []
  output:
    Outputs/Plain/Value: {Fn::Join: [",", {Ref: Names}]}
    Outputs/Stored/Value: {Fn::Join: [",", {Ref: Stored}]}
    Outputs/Local/Value: {Fn::Join: [",", {Ref: Names}]}
  redeploy:
    - parameters: {Names: "a,b", Stored: s, Stage: prod, Text: p/q}
      expect: {Outputs/Branch/Value: "a,b", Outputs/Found/Value: "m,n", Outputs/Split/Value: "p,q"}
    - parameters: {Names: a, Stored: s, Stage: dev, Text: p}
      expect: {Outputs/Branch/Value: text, Outputs/Found/Value: d}
Parameters:
  Names: {Type: CommaDelimitedList}
  Stored: {Type: "AWS::SSM::Parameter::Value<List<String>>"}
  Stage: {Type: String}
  Text: {Type: String}
Locals: {Same: !Ref Names}
Mappings: {M: {dev: {Names: [d]}, prod: {Names: [m, n]}, test: {Other: text}}}
Conditions: {IsProd: !Equals [!Ref Stage, prod], IsDev: !Equals [!Ref Stage, dev]}
Outputs:
  Plain: {Value: !Ref Names, Export: {Name: plain}}
  Stored: {Value: !Ref Stored}
  Local: {Value: !Ref Same}
  Branch: {Value: !If [IsDev, text, !If [IsProd, !Ref Names, [z]]]}
  Found: {Value: !FindInMap [M, !Ref Stage, Names]}
  Split: {Value: !Split [/, !Ref Text]}
---
Case:
  name: conditions and parameters in an exported list stay live
  rules: [X1, X6, S2]
  fixed: []
  expect: {Outputs/Out/Value: "dev,z"}
  redeploy: [{parameters: {Stage: prod}, expect: {Outputs/Out/Value: "prod,p,q,z"}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Outputs: {Out: {Value: [!Ref Stage, !If [IsProd, [p, q], []], z], Export: {Name: out}}}
---
Case:
  name: the template's delimiter serves every import, and never a nested stack's parameters
  rules: [X2, X3, X4, X5, X7]
  type: AWS::EC2::Instance
  exports: {theirs: "p,1;q"}
  attributes: {Child.Outputs.Names: "c,1;d"}
  probe: {SecurityGroups: ["p,1", q], SecurityGroupIds: ["p,1", q], UserData: "c,1", KeyName: "1;q"}
  expect: {Resources/Child/Properties/Parameters/Names: "a;1,b"}
Transform: [{Name: ListExtensions, Parameters: {Delimiter: ";"}}]
Resources:
  Child: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {Names: [a;1, b]}}}
Probe:
  SecurityGroups: {Fn::ImportList: theirs}
  SecurityGroupIds: !ImportValue theirs
  UserData: !Select [0, !GetAtt Child.Outputs.Names]
  KeyName: !Select [1, {Fn::ImportList: [theirs, ","]}]
---
Case:
  name: an output's delimiter declares a list in each branch and each member
  rules: [X2]
  attributes: {Mine.Names: [m, n]}
  expect: {Outputs/Chosen: {Value: m|n}, Outputs/EachNames: {Value: m|n}}
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Mine: {Type: Custom::Probe}
Outputs:
  Chosen: {Value: !If [C, !GetAtt Mine.Names, [z]], Delimiter: "|"}
  Each: {Map: {x: [Names]}, Value: !GetAtt Mine.$x, Delimiter: "|"}
---
Case:
  name: a delimiter is known text, and not empty
  rules: [X2]
  errors: {Outputs.Empty: [Delimiter], Outputs.Listed: [Delimiter], Outputs.Unknown: [Delimiter]}
Outputs:
  Empty: {Value: [a, b], Delimiter: ""}
  Listed: {Value: [a, b], Delimiter: [";"]}
  Unknown: {Value: [a, b], Delimiter: !Ref AWS::StackName}
---
Case: {name: the template's delimiter is not empty, rules: [X2], fails: [Delimiter]}
Transform: [{Name: ListExtensions, Parameters: {Delimiter: ""}}]
Outputs: {Out: {Value: [a, b]}}
---
Case:
  name: an imported list is a split of the import
  rules: [X3, G6]
  fixed: []
  written:
    Plain: {Fn::Split: [",", {Fn::ImportValue: names}]}
    Named: {Fn::Split: ["||", {Fn::ImportValue: {Ref: Export}}]}
    Each: [{Of: {Fn::Split: [",", {Fn::ImportValue: a-names}]}}]
Parameters: {Export: {Type: String}}
Probe:
  Plain: {Fn::ImportList: names}
  Named: {Fn::ImportList: [!Ref Export, "||"]}
  Each: {Fn::Map: [{Of: {Fn::ImportList: !Sub "${x}-names"}}, {x: [a]}]}
---
Case:
  name: an import of a list is well formed
  rules: [X3]
  refused: {None: [Fn::ImportList], Long: [Fn::ImportList], Empty: [], Unknown: [], Object: []}
Probe:
  None: {Fn::ImportList: []}
  Long: {Fn::ImportList: [a, b, c]}
  Empty: {Fn::ImportList: [a, ""]}
  Unknown: {Fn::ImportList: [a, !Ref AWS::StackName]}
  Object: {Fn::ImportList: {Name: a}}
---
Case:
  name: imports are split wherever a function needs a list
  rules: [X4]
  exports: {names: "p,q", Net.Ids: "m,n"}
  attributes: {Child.Outputs.Names: "c,d", App.Outputs.Names: "e,f", StacksA.Outputs.Names: "g,h"}
  probe:
    Select: [q, "n", d, f, h]
    Join: p+q
    Take: [c]
    Concat: [p, q, m, "n", z]
    Zipped: [1p, 2q]
    Chosen: d
    Local: q
    Variable: [q]
    Item: p,q+z
    Single: ["(p,q)"]
Locals: {Names: !ImportValue names}
Conditions: {C: !Equals [!Ref AWS::StackName, stack], D: !Equals [!Ref AWS::StackName, other]}
Resources:
  Child: {Type: AWS::CloudFormation::Stack}
  App: {Type: AWS::Serverless::Application}
  Stacks: {Map: {x: [a]}, Type: AWS::CloudFormation::Stack}
Probe:
  Select:
    - !Select [1, !ImportValue names]
    - !Select [1, {Fn::GetStackOutput: {StackName: Net, OutputName: Ids}}]
    - !Select [1, !GetAtt Child.Outputs.Names]
    - !Select [1, !GetAtt App.Outputs.Names]
    - !Select [1, !GetAtt Stacks.a.Outputs.Names]
  Join: !Join [+, !ImportValue names]
  Take: {Fn::Take: [1, !GetAtt Child.Outputs.Names]}
  Concat: {Fn::Concat: [!ImportValue names, !If [C, {Fn::GetStackOutput: {StackName: Net, OutputName: Ids}}, []], [z]]}
  Zipped: {Fn::Map: [!Sub "${i}${x}", {i: [1, 2], x: !ImportValue names}]}
  Chosen: !Select [1, !If [D, !ImportValue names, !If [C, !GetAtt Child.Outputs.Names, [y, z]]]]
  Local: !Select [1, !Ref Names]
  Variable: {Fn::Map: [!Select [1, !Ref x], {x: [!ImportValue names]}]}
  Item: !Join [+, [!ImportValue names, z]]
  Single: {Fn::Map: [!Sub "(${x})", {x: [!Ref Names]}]}
---
Case: {name: only a nested stack has outputs to split, rules: [X4, G1], unchanged: true}
Resources:
  Mine: {Type: Custom::Probe}
Probe: {First: !Select [0, !GetAtt Mine.Outputs.Names]}
---
Case:
  name: a property that takes only a list of scalars splits an import at any depth
  rules: [X5]
  exports: {names: "p,q", Net.Ids: "m,n"}
  expect:
    Resources/Task/Properties: {ContainerDefinitions: [{Name: "p,q", Command: [p, q]}, {EntryPoint: [p, q]}]}
    Resources/Host/Properties: {SecurityGroups: [m, "n"], SecurityGroupIds: [p, q]}
    Resources/EachA/Properties: {SecurityGroups: [p, q], SecurityGroupIds: ["p,q"]}
    Resources/Worker/Properties: {VpcConfig: {SubnetIds: [p, q]}}
    Resources/Merged/Properties: {SecurityGroups: [p, q]}
Locals: {Names: !ImportValue names}
Conditions: {C: !Equals [!Ref AWS::StackName, stack]}
Resources:
  Task:
    Type: AWS::ECS::TaskDefinition
    Properties:
      ContainerDefinitions:
        - {Name: !ImportValue names, Command: !ImportValue names}
        - Fn::Map: [{EntryPoint: !ImportValue names}, {x: [a]}]
  Host:
    Type: AWS::EC2::Instance
    Properties:
      SecurityGroups: !If [C, {Fn::GetStackOutput: {StackName: Net, OutputName: Ids}}, !Ref AWS::NoValue]
      SecurityGroupIds: !Ref Names
  Each:
    Map: {x: {a: {SecurityGroups: !ImportValue names}}}
    Type: AWS::EC2::Instance
    Properties: {SecurityGroups: !GetAtt x.SecurityGroups, SecurityGroupIds: [!ImportValue names]}
  Worker: {Type: AWS::Serverless::Function, Properties: {VpcConfig: !If [C, {SubnetIds: !ImportValue names}, {}]}}
  Merged: {Type: AWS::EC2::Instance, Properties: {Fn::Merge: [{SecurityGroups: !ImportValue names}]}}
---
Case: {name: an import is left alone where text may be meant, rules: [X5, G1], unchanged: true}
Resources:
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties: {PolicyDocument: {Statement: [{Resource: !ImportValue arn}]}}
  Worker: {Type: AWS::Serverless::Function, Properties: {Policies: !ImportValue policy}}
  Queue: {Type: AWS::SQS::Queue, Metadata: {SubnetIds: !ImportValue ids}, Properties: {Tags: !ImportValue tags}}
  Mine: {Type: Custom::Probe, Properties: {SubnetIds: !ImportValue ids}}
  Child: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {SubnetIds: !ImportValue ids}}}
---
Case:
  name: Globals has the schema of SAM's type
  rules: [X5]
  output:
    Globals/Function/VpcConfig/SubnetIds: {Fn::Split: [",", {Fn::ImportValue: subnets}]}
    Resources/Worker/Properties/VpcConfig/SecurityGroupIds: {Fn::Split: [",", {Fn::ImportValue: groups}]}
Globals: {Function: {VpcConfig: {SubnetIds: !ImportValue subnets}}}
Resources:
  Worker: {Type: AWS::Serverless::Function, Properties: {VpcConfig: {SecurityGroupIds: !ImportValue groups}}}
  Plain: {Type: AWS::Lambda::Function, Properties: {VpcConfig: {SubnetIds: [a]}}}
---
Case:
  name: a list of unknown length would drop the one in Globals
  rules: [X5, S6]
  errors: {Resources.Split: [Globals], Resources.Listed: [Globals], Resources.Mapped: [Globals]}
Globals: {Function: {Layers: [base], VpcConfig: {SubnetIds: [a]}}}
Resources:
  Split: {Type: AWS::Serverless::Function, Properties: {VpcConfig: {SubnetIds: !ImportValue subnets}}}
  Listed: {Type: AWS::Serverless::Function, Properties: {Layers: {Fn::ImportList: layers}}}
  Mapped: {Type: AWS::Serverless::Function, Properties: {Layers: {Fn::Map: [!Sub "${x}:1", {x: !ImportValue layers}]}}}
---
Case: {name: a list of unknown length in Globals would be dropped, rules: [X5, S6], fails: [Globals, Worker, Layers]}
Globals: {Function: {Layers: {Fn::ImportList: layers}}}
Resources:
  Worker: {Map: {x: [a]}, Type: AWS::Serverless::Function, Properties: {Layers: [own]}}
---
Case:
  name: lists that cannot be an output
  rules: [X6]
  errors:
    Outputs.Nested: []
    Outputs.Mapped: []
    Outputs.Plain: ["a,b", Delimiter]
    Outputs.Given: [p;q, Delimiter]
    Outputs.Computed: ["dev,x", Delimiter]
    Outputs.Beside: ["a,b", Delimiter]
    Outputs.Found: ["m,n", Delimiter]
    Outputs.Number: ["1.5", Delimiter]
Parameters: {Names: {Type: CommaDelimitedList, Default: p;q}, Stage: {Type: String, Default: dev}}
Mappings: {M: {dev: {Names: ["m,n"]}}}
Outputs:
  Nested: {Value: [[a], [b]]}
  Mapped: {Value: {Fn::Map: [{Key: !Ref x}, {x: [a]}]}}
  Plain: {Value: ["a,b"]}
  Given: {Value: !Ref Names, Delimiter: ";"}
  Computed: {Value: [!Sub "${Stage},x"]}
  Beside: {Value: [!Ref AWS::StackName, "a,b", !GetAZs ""]}
  Found: {Value: !FindInMap [M, !Ref Stage, Names]}
  Number: {Value: [1.5], Delimiter: .}
---
Case:
  name: an item may touch the delimiter if the list comes back as it was
  rules: [X6]
  expect: {Outputs/Leading/Value: a|||b, Outputs/Last/Value: a||b|, Outputs/Gap/Value: "a,,b"}
Outputs:
  Leading: {Value: [a, "|b"], Delimiter: "||", Export: {Name: leading}}
  Last: {Value: [a, b|], Delimiter: "||", Export: {Name: last}}
  Gap: {Value: [a, "", b], Export: {Name: gap}}
---
Case: {name: a dynamic reference is not cut by the delimiter, rules: [X6, K2], errors: {Outputs.Out: []}}
Outputs: {Out: {Value: ["{{resolve:ssm:/a}}", "b:c"], Delimiter: ":"}}
---
Case:
  name: exports that would be blank
  rules: [X6]
  errors:
    Outputs.Written: [Condition]
    Outputs.Blank: [Condition]
    Outputs.Spaces: [Condition]
    Outputs.Family: [Condition]
    Outputs.Uncreated: [Condition]
    Outputs.Chosen: [Condition]
    Outputs.Enabled: [Condition]
    Outputs.Dropped: [Condition]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsDev: !Equals [!Ref Stage, dev], IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: []}, Type: AWS::SQS::Queue}
  Replica: {Map: {x: [a]}, Condition: IsProd, Type: AWS::SQS::Queue}
Outputs:
  Written: {Value: [], Export: {Name: a}}
  Blank: {Value: [""], Export: {Name: b}}
  Spaces: {Value: [" "], Export: {Name: c}}
  Family: {Value: !Ref Queue, Export: {Name: d}}
  Uncreated: {Value: !Ref Replica, Export: {Name: e}}
  Chosen: {Value: !If [IsDev, [], [a]], Export: {Name: f}}
  Enabled: {Condition: IsDev, Value: [], Export: {Name: g}}
  Dropped: {Value: [!If [IsProd, [a], []], !Ref AWS::NoValue], Export: {Name: h}}
---
Case:
  name: the checks pass over what is not known to be chosen, and fix nothing
  rules: [X6, G6]
  fixed: []
  output: {Outputs/: [Unchosen, Undecided, Maybe, Unvalued, Disabled, Spliced, Sound]}
  redeploy: [{parameters: {Other: x, Stage: dev}, expect: {Outputs/Unchosen/Value: a, Outputs/Sound/Value: n1}}]
Parameters: {Stage: {Type: String, Default: dev}, Other: {Type: String}, Names: {Type: CommaDelimitedList, Default: n1}}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
  IsMain: !Equals [!Ref AWS::StackName, main]
  IsOther: !Equals [!Ref Other, other]
Outputs:
  Unchosen: {Value: !If [IsProd, [], [a]], Export: {Name: a}}
  Undecided: {Value: !If [IsMain, ["a,b"], [a]], Export: {Name: b}}
  Maybe: {Condition: IsMain, Value: [], Export: {Name: c}}
  Unvalued: {Condition: IsOther, Value: [], Export: {Name: d}}
  Disabled: {Condition: IsProd, Value: ["a,b"], Export: {Name: e}}
  Spliced: {Value: [a, !If [IsProd, ["a,b"], []]], Export: {Name: f}}
  Sound: {Value: !Ref Names, Export: {Name: g}}
---
Case:
  name: an export may have 1,024 characters, and another output more
  rules: [X6]
  expect: {Outputs/: [Full, Accented, Longer]}
Outputs:
  Full: {Value: {Fn::Map: [abcd, {i: {Fn::Range: 205}}]}, Export: {Name: full}}
  Accented: {Value: {Fn::Map: [éééé, {i: {Fn::Range: 205}}]}, Export: {Name: accented}}
  Longer: {Value: {Fn::Map: [abcd, {i: {Fn::Range: 300}}]}}
---
Case:
  name: an export may not have 1,025 characters
  rules: [X6]
  errors: {Outputs.Over: ["024"], Outputs.AtLeast: ["024"]}
Outputs:
  Over: {Value: [{Fn::Map: [abcd, {i: {Fn::Range: 204}}]}, abcde], Export: {Name: over}}
  AtLeast: {Value: [!Ref AWS::StackName, {Fn::Map: [abcd, {i: {Fn::Range: 206}}]}], Export: {Name: at-least}}
---
Case:
  name: every list is joined for a nested stack
  rules: [X7, G6]
  fixed: []
  expect:
    Resources/Child/Properties/Parameters:
      {Given: "n1,n2", Written: "a,1,stack", Empty: "", Zones: "eu-west-1a,eu-west-1b,eu-west-1c", Chosen: text, Members: "", Text: "a,b"}
    Resources/App/Properties/Parameters: {Given: "n1,n2", Members: "", Spliced: a}
    Resources/Merged/Properties/Parameters: {Range: "0,1"}
  redeploy:
    - parameters: {Stage: prod, Names: n3}
      expect:
        Resources/Child/Properties/Parameters/Chosen: p,q
        Resources/App/Properties/Parameters: {Given: n3, Members: "<QueueA>,<QueueB>", Spliced: "a,p,q"}
Parameters: {Names: {Type: CommaDelimitedList, Default: "n1,n2"}, Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: IsProd, Type: AWS::SQS::Queue}
  Child:
    Type: AWS::CloudFormation::Stack
    Properties:
      Parameters:
        Given: !Ref Names
        Written: [a, 1, !Ref AWS::StackName]
        Empty: []
        Zones: !GetAZs ""
        Chosen: !If [IsProd, [p, q], text]
        Members: !Ref Queue
        Text: a,b
  App:
    Type: AWS::Serverless::Application
    Properties: {Parameters: {Given: !Ref Names, Members: !Ref Queue, Spliced: [a, !If [IsProd, [p, q], []]]}}
  Merged: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {Fn::Merge: [{Range: {Fn::Range: 2}}]}}}
---
Case:
  name: lists that a nested stack cannot be given
  rules: [X7]
  errors: {Resources.App: ["a,b"], Resources.Mapped: ["CN=a,O=b"], Resources.Objects: []}
Resources:
  App: {Type: AWS::Serverless::Application, Properties: {Parameters: {Names: ["a,b"]}}}
  Mapped: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {Names: {Fn::Map: [!Sub "CN=${x},O=b", {x: [a]}]}}}}
  Objects: {Type: AWS::CloudFormation::Stack, Properties: {Parameters: {Tags: [{Key: a}]}}}
