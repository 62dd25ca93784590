Case:
  name: suffixes follow anything that has known text
  rules: [E3]
  parameters: {Stage: Pre-Prod}
  fixed: [Stage]
  probe:
    Parameter: pre-prod
    Pseudo: EUWEST1
    Local: STRAßE-É
    Field: Strae
    Listed: STRAßE-É
    Own: AB <Topic>
    Variables: [a-1.b A1B a1b 0]
    Number: "7"
Parameters: {Stage: {Type: String}}
Locals: {Name: straße-É, Street: {Name: Straße-É}, Seven: 7}
Resources:
  Topic: {Type: AWS::SNS::Topic}
Probe:
  Parameter: !Ref Stage::Lower
  Pseudo: !Sub ${AWS::Region::Alnum::Upper}
  Local: !Sub ${Name::Upper}
  Field: !GetAtt Street.Name::Alnum
  Listed: !GetAtt [Street, Name::Upper]
  Own: !Sub ["${own::Upper} ${Topic}", {own: !Join ["", [a, b]]}]
  Variables: {Fn::Map: [!Sub "${x::Lower} ${x::Key::Alnum::Upper} ${x::Alnum::Lower} ${x::Index::Text}", {x: [A-1.b]}]}
  Number: !Ref Seven::Text
---
Case:
  name: a suffix is ours in a template that has nothing else of ours
  rules: [E3, R2]
  parameters: {Stage: a}
  probe: {Text: A-<TopicA>, Name: <TopicA>, InSub: <TopicA.TopicName>}
  output: {Resources/Later/DependsOn: TopicA}
Parameters: {Stage: {Type: String}}
Resources:
  TopicA: {Type: AWS::SNS::Topic}
  Later: {Type: AWS::SNS::Topic, DependsOn: "Topic${Stage::Upper}"}
Probe:
  Text: !Sub ${Stage::Upper}-${TopicA}
  Name: !Ref Topic${Stage::Upper}
  InSub: !Sub ${Topic${Stage::Upper}.TopicName}
---
Case:
  name: in a name a suffix applies to what the hole stood for
  rules: [E3, R2]
  probe: {Items: [{Key: <QueueAB.Arn>, Short: <QueueAB>, Field: <QueueC>, After: LARGE}]}
Locals: {Sizes: {A-B: large}}
Resources:
  Queue: {Map: {x: [a-b, c]}, Type: AWS::SQS::Queue}
Probe:
  Items:
    Fn::Map:
      - Key: !GetAtt Queue.${x::Lower}.Arn
        Short: !Ref Queue.$x::Lower
        Field: !Ref Queue.${x.Other::Lower}
        After: !GetAtt Sizes.${x}::Upper
      - x: [{Key: A-B, Other: C}]
---
Case:
  name: a field, a key or a variable that is really spelt with a suffix wins
  rules: [E3]
  probe: {Field: spelt, Longer: SPELT, Member: <Spelt>, Own: own, Default: [default]}
Locals: {Row: {Name: Other, "Name::Lower": spelt}}
Resources:
  Queue: {Map: {x: [a, "a::Lower"]}, MapOptions: {LogicalId: !If [!Equals [!Ref x, a], QueueA, Spelt]}, Type: AWS::SQS::Queue}
Probe:
  Field: !GetAtt Row.Name::Lower
  Longer: !GetAtt Row.Name::Lower::Upper
  Member: !Ref Queue.a::Lower
  Own: !Sub ["${v::Upper}", {v: !GetAtt Row.Name, "v::Upper": own}]
  Default: {Fn::Map: [!GetAtt x.Name::Lower, {x: [{Name: N}]}, {Defaults: {x: {"Name::Lower": default}}}]}
---
Case:
  name: where a suffix cannot stand
  rules: [E3, K2, K3]
  parameters: {Token: Hunter2Secret}
  hides: [Hunter2Secret, hunter2secret]
  refused:
    Resource: [Topic, resource]
    Attribute: [Topic, resource]
    AttributeInList: [Topic, resource]
    Member: [QueueA, resource]
    ItemThatIsAResource: [Topic, resource]
    AttributeOfItem: [Topic.TopicName, resource]
    Unknown: [Tokne, "did you mean `Token`"]
    Secret: [Token, NoEcho]
    Pseudo: ["AWS::StackName"]
    List: [a list]
    BeforeField: ["::Lower", last]
    Dynamic: [resolve]
Parameters: {Token: {Type: String, NoEcho: true}}
Locals: {Names: [a], Dynamic: "{{resolve:ssm:Name}}"}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe:
  Resource: !Sub ${Topic::Lower}
  Attribute: !GetAtt Topic.TopicName::Lower
  AttributeInList: !GetAtt [Topic, TopicName::Lower]
  Member: !Ref Queue.a::Lower
  ItemThatIsAResource: {Fn::Map: [!Ref x::Lower, {x: [!Ref Topic]}]}
  AttributeOfItem: {Fn::Map: [!Sub "${x.TopicName::Lower}", {x: [!Ref Topic]}]}
  Unknown: {Fn::Map: [!Ref Tokne::Lower, {x: []}]}
  Secret: !Sub ${Token::Lower}
  Pseudo: !Ref AWS::StackName::Lower
  List: !Ref Names::Lower
  BeforeField: {Fn::Map: [!GetAtt x::Lower.Name, {x: []}]}
  Dynamic: !Ref Dynamic::Lower
---
Case:
  name: Alnum keeps the IDs that a Fn::ForEach made
  rules: [E3, F4]
  expect: {Resources/: [Mountsubnet0a1b]}
Resources:
  Mount: {Map: {id: [subnet-0a1b]}, MapOptions: {LogicalId: !Sub "Mount${id::Alnum}"}, Type: Custom::Probe}
---
Case: {name: an ampersand in a LogicalId is pointed to Alnum, rules: [E3, F4], fails: ["${id::Alnum}"]}
Resources:
  Mount: {Map: {id: [subnet-0a1b]}, MapOptions: {LogicalId: !Sub "Mount&{id}"}, Type: Custom::Probe}
---
Case:
  name: a suffix fills in a key, inside a body or not
  rules: [E10, M11]
  parameters: {Issuer: Id/7}
  probe:
    Data: {Deep: [{"Id/7:aud": a, "id/7:sub": b, "${Provider}": c, "${aws:username}": d, "${aws:PrincipalTag/Id/7}": e}]}
    Body: [{"a-Id/7-${Unknown}": 1}]
    eu-west-1: top
Parameters: {Issuer: {Type: String}}
Locals: {Provider: !Ref Issuer}
Probe:
  Data:
    Deep:
      - "${Provider::Text}:aud": a
        "${Issuer::Lower}:sub": b
        "${Provider}": c
        "${aws:username}": d
        "${aws:PrincipalTag/${Issuer::Text}}": e
  Body: {Fn::Map: [{"${x}-${Issuer::Text}-${Unknown}": 1}, {x: [a]}]}
  "${AWS::Region::Text}": top
---
Case:
  name: faults in a key with a suffix
  rules: [E10, M11]
  refused: {Unknown: [Nothing], Twice: [two keys], Late: ["AWS::StackName"]}
Locals: {Name: a}
Probe:
  Unknown: {"${Nothing::Text}": 1}
  Twice: {"${Name::Text}": 1, a: 2}
  Late: {"${AWS::StackName::Text}": 1}
---
Case: {name: logical IDs and the keys of mappings are not filled in, rules: [E10, G2], unchanged: true}
Parameters: {Stage: {Type: String, Default: a}}
Mappings: {Sizes: {"${Stage::Text}": {a: 1}}}
Resources:
  "Topic${Stage::Text}": {Type: AWS::SNS::Topic, Properties: {Tags: {"${!Stage::Text}": a, b: "${Stage::Text}"}}}
---
Case:
  name: a whole segment may be a local or a parameter
  rules: [E10, R2]
  parameters: {Stage: prod}
  probe: {Parameter: 2, Local: 1, Suffixed: 3, Member: <QueueProd.Arn>, InSub: "2"}
Parameters: {Stage: {Type: String}}
Locals: {Sizes: {dev: 1, prod: 2, PROD: 3}, Usual: dev}
Resources:
  Queue: {Map: {x: [dev, prod]}, Type: AWS::SQS::Queue}
Probe:
  Parameter: !GetAtt Sizes.$Stage
  Local: !GetAtt Sizes.$Usual
  Suffixed: !GetAtt Sizes.$Stage::Upper
  Member: !GetAtt Queue.$Stage.Arn
  InSub: !Sub ${Sizes.$Stage}
---
Case:
  name: a key or field that is really spelt with a dollar wins, and fixes nothing
  rules: [E10, R2]
  fixed: []
  probe: {Field: 1, Member: <Spelt>}
Parameters: {default: {Type: String, Default: other}}
Locals: {Routes: {$default: 1, other: 2}}
Resources:
  Route: {Map: {x: [$default]}, MapOptions: {LogicalId: Spelt}, Type: AWS::SQS::Queue}
Probe: {Field: !GetAtt Routes.$default, Member: !Ref Route.$default}
