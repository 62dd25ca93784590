Case:
  name: what is made from a member follows that member's condition, and its own
  rules: [F7]
  parameters: {Queues: "1", Alarms: "1"}
  expect: {Resources/: [R, QueueA, AlarmA], Resources/R/Properties/Arns: [<QueueA.Arn>/*]}
  redeploy:
    - {parameters: {Queues: "0"}, expect: {Resources/: [R], Resources/R/Properties/Arns: []}}
    - {parameters: {Alarms: "0"}, expect: {Resources/: [R, QueueA]}}
Parameters: {Queues: {Type: String}, Alarms: {Type: String}}
Conditions: {HasQueues: !Equals [!Ref Queues, "1"], HasAlarms: !Equals [!Ref Alarms, "1"]}
Resources:
  R: {Type: Custom::Probe, Properties: {Arns: {"Fn::Map": [!Sub "${queue.Arn}/*", {queue: !Ref Queue}]}}}
  Queue: {Map: {x: [a]}, Condition: HasQueues, Type: AWS::SQS::Queue}
  Alarm: {Map: {queue: !Ref Queue}, Condition: HasAlarms, Type: Custom::Probe, Properties: {Of: !Ref queue}}
---
Case:
  name: counts, batches and helpers
  rules: [F8, H2, H3, H4, H6, M11]
  parameters: {Count: 4}
  expect:
    Resources/: [Queue0, Queue1, Queue2, Queue3, R]
    Resources/Queue1/DependsOn: absent
    Resources/Queue3/DependsOn: [Queue1]
    Resources/R/Properties:
      Range: [2, 3]
      None: []
      Size: 4
      Both: [a, b, c, d]
      Variables: {STAGE: dev, URL_0: <Queue0>, URL_1: <Queue1>, "${aws:username}": kept}
Parameters: {Count: {Type: Number}, More: {Type: CommaDelimitedList, Default: "c,d"}}
Resources:
  Queue: {Map: {i: {"Fn::Range": !Ref Count}}, MapOptions: {BatchSize: 2}, Type: AWS::SQS::Queue}
  R:
    Type: Custom::Probe
    Properties:
      Range: {"Fn::Range": [2, !Ref Count]}
      None: {"Fn::Range": 0}
      Size: {"Fn::Length": !Ref Queue}
      Both: {"Fn::Concat": [[a, b], !Ref More]}
      Variables:
        Fn::Merge:
          - STAGE: dev
          - Fn::Map: [{"URL_${i}": !Ref "Queue.${i}"}, {i: [0, 1]}]
          - Fn::Map: [{"${aws:username}": kept}, {i: [0]}]
---
Case: {name: a cycle, rules: [F7, H1], fails: [Hen, Egg, Nest]}
Locals: {Nest: !Ref Hen}
Resources:
  Hen: {Map: {x: !Ref Egg}, Type: AWS::SQS::Queue}
  Egg: {Map: {x: !Ref Nest}, Type: AWS::SQS::Queue}
---
Case:
  name: a batch passes over members that are not created
  rules: [F8]
  expect: {Resources/: [QueueA, QueueC], Resources/QueueC/DependsOn: [QueueA]}
Conditions: {Is: {Map: {x: [a, b, c]}, "Fn::Not": [!Equals [!Ref x, b]]}}
Resources:
  Queue: {Map: {x: [a, b, c]}, MapOptions: {BatchSize: 1}, Condition: "Is.${x}", Type: AWS::SQS::Queue}
---
Case:
  name: a family among other items, by its attribute, and in outputs and conditions
  rules: [F7, M4]
  expect:
    Resources/: [Topic, QueueA, QueueB, AlarmTopic, AlarmA, AlarmB, GrantA, GrantB]
    Resources/AlarmB/Properties/Of: <QueueB>
    Resources/GrantB/Properties/Of: <QueueB.Arn>/*
    Outputs/: [UrlB]
    Outputs/UrlB/Value: <GrantB>
Outputs:
  Url: {Map: {x: !Ref Grant.*}, Condition: Is.$x, Value: !Ref x}
Conditions:
  Is: {Map: {x: !Ref Grant}, Fn::Equals: [!Ref x::Key, b]}
Resources:
  Alarm: {Map: {x: [!Ref Topic, !Ref Queue]}, Type: Custom::Probe, Properties: {Of: !Ref x}}
  Grant: {Map: {x: !GetAtt Queue.Arn}, Type: Custom::Probe, Properties: {Of: !Sub "${x}/*"}}
  Queue: {Map: {x: [a, b]}, Type: AWS::SQS::Queue}
  Topic: {Type: AWS::SNS::Topic}
---
Case:
  name: conditions are carried down a chain at deployment
  rules: [F7]
  fixed: []
  expect: {Resources/: [QueueA, AlarmA, ActionA, Probe], Outputs/: [NameA]}
  probe: {All: [<ActionA>], Joined: <AlarmA>}
  redeploy:
    - {parameters: {Wanted: b}, expect: {Resources/: [QueueB, AlarmB, ActionB, Probe], Outputs/: [NameB]}}
    - {parameters: {Actions: "0"}, expect: {Resources/: [QueueA, AlarmA, Probe], Outputs/: []}, probe: {All: [], Joined: <AlarmA>}}
    - {parameters: {Alarms: "0"}, expect: {Resources/: [QueueA, Probe], Outputs/: []}, probe: {All: [], Joined: ""}}
Parameters: {Wanted: {Type: String, Default: a}, Alarms: {Type: String, Default: "1"}, Actions: {Type: String, Default: "1"}}
Conditions:
  Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref Wanted, !Ref x]}
  HasAlarms: !Equals [!Ref Alarms, "1"]
  HasActions: !Equals [!Ref Actions, "1"]
Resources:
  Action: {Map: {x: !Ref Alarm}, Condition: HasActions, Type: Custom::Probe, Properties: {Of: !Ref x}}
  Alarm: {Map: {x: !Ref Queue}, Condition: HasAlarms, Type: Custom::Probe, Properties: {Of: !GetAtt x.Arn}}
  Queue: {Map: {x: [a, b]}, Condition: Is.$x, Type: AWS::SQS::Queue}
Probe: {All: !Ref Action.*, Joined: !Join [+, !Ref Alarm.*]}
Outputs:
  Name: {Map: {x: !Ref Action}, Value: !Ref x}
---
Case:
  name: a condition that is inherited unchanged needs no new one
  rules: [F7]
  output: {Conditions/: [IsMain], Resources/AlarmA/Condition: IsMain, Resources/SameA/Condition: IsMain}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Queue: {Map: {x: [a]}, Condition: IsMain, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: !Ref Queue}, Type: Custom::Probe}
  Same: {Map: {x: !Ref Queue}, Condition: IsMain, Type: Custom::Probe}
---
Case:
  name: what is made from two members needs both
  rules: [F7, M5]
  fixed: []
  expect: {Resources/: [QueueA, TopicT, LoopAT, ZipA, Probe]}
  probe: {Pairs: [<QueueA><TopicT>]}
  redeploy:
    - {parameters: {Queues: "0"}, expect: {Resources/: [TopicT, Probe]}, probe: {Pairs: []}}
    - {parameters: {Topics: "0"}, expect: {Resources/: [QueueA, Probe]}, probe: {Pairs: []}}
Parameters: {Queues: {Type: String, Default: "1"}, Topics: {Type: String, Default: "1"}}
Conditions: {HasQueues: !Equals [!Ref Queues, "1"], HasTopics: !Equals [!Ref Topics, "1"]}
Resources:
  Queue: {Map: {x: [a]}, Condition: HasQueues, Type: AWS::SQS::Queue}
  Topic: {Map: {x: [t]}, Condition: HasTopics, Type: AWS::SNS::Topic}
  Loop:
    Map: [{q: !Ref Queue}, {t: !Ref Topic}]
    MapOptions: {Key: !Sub "${q::Key}-${t::Key}"}
    Type: Custom::Probe
    Properties: {Ends: [!Ref q, !Ref t]}
  Zip: {Map: {q: !Ref Queue, t: !Ref Topic}, MapOptions: {Key: !Ref q::Key}, Type: Custom::Probe, Properties: {Ends: [!Ref q, !Ref t]}}
Probe:
  Pairs: {Fn::Map: [!Sub "${q}${t}", [{q: !Ref Queue}, {t: !Ref Topic}]]}
---
Case:
  name: a member's condition travels through locals, concatenation, maps and a single name
  rules: [F7, M4]
  fixed: []
  expect: {Resources/: [Topic, LocalTopic, Probe]}
  probe: {Nested: [], Constant: []}
  redeploy:
    - parameters: {Queues: "1"}
      expect: {Resources/: [Topic, QueueA, LocalTopic, LocalA, MappedA, SingleA, Probe]}
      probe: {Nested: [<QueueA>1, <QueueA>2], Constant: [fixed]}
Parameters: {Queues: {Type: String, Default: "0"}}
Locals: {All: {Fn::Concat: [[!Ref Topic], !Ref Queue]}}
Conditions: {HasQueues: !Equals [!Ref Queues, "1"]}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue: {Map: {x: [a]}, Condition: HasQueues, Type: AWS::SQS::Queue}
  Local: {Map: {x: !Ref All}, Type: Custom::Probe, Properties: {Of: !Ref x}}
  Mapped:
    Map: {x: {Fn::Map: [{Key: !Ref q::Key, Arn: !GetAtt q.Arn}, {q: !Ref Queue}]}}
    Type: Custom::Probe
    Properties: {Of: !GetAtt x.Arn}
  Single: {Map: {x: [!Ref Queue.a]}, Type: Custom::Probe, Properties: {Of: !Ref x}}
Probe:
  Nested: {Fn::Map: [{Fn::Map: [!Sub "${q}${i}", {i: [1, 2]}]}, {q: !Ref Queue}]}
  Constant: {Fn::Map: [fixed, {q: !Ref Queue}]}
---
Case:
  name: the index counts members that are not created
  rules: [F7, M3]
  expect: {Resources/: [QueueB, AlarmB, Probe], Resources/AlarmB/Properties/Index: 1}
  probe: {Indexes: [1], Zipped: [second]}
Conditions: {Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref x, b]}}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: Is.$x, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: !Ref Queue}, Type: Custom::Probe, Properties: {Index: !Ref x::Index}}
Probe:
  Indexes: {Fn::Map: [!Ref x::Index, {x: !Ref Queue}]}
  Zipped: {Fn::Map: [!Ref y, {x: !Ref Queue, y: [first, second]}]}
---
Case:
  name: conditions are decided where the result depends on which members exist
  rules: [F7, H4, H6, H7]
  fixed: [Skip]
  written: {Take: [{Ref: QueueB}], Select: {Fn::GetAtt: [QueueC, Arn]}, Length: 2, Merge: {b: {Ref: QueueB}, c: {Ref: QueueC}}}
Parameters: {Skip: {Type: String, Default: a}}
Conditions: {Is: {Map: {x: [a, b, c]}, Fn::Not: [!Equals [!Ref x, !Ref Skip]]}}
Resources:
  Queue: {Map: {x: [a, b, c]}, Condition: Is.$x, Type: AWS::SQS::Queue}
Probe:
  Take: {Fn::Take: [1, !Ref Queue]}
  Select: !Select [1, !GetAtt Queue.*.Arn]
  Length: {Fn::Length: !Ref Queue}
  Merge: {Fn::Merge: {Fn::Map: [{"${x::Key}": !Ref x}, {x: !Ref Queue}]}}
---
Case:
  name: those conditions must be known
  rules: [F7]
  refused: {Take: [IsMain], Select: [IsMain], Length: [IsMain], Merge: [IsMain], Mapped: [IsMain]}
Conditions: {IsMain: !Equals [!Ref AWS::StackName, main]}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: IsMain, Type: AWS::SQS::Queue}
Probe:
  Take: {Fn::Take: [1, !Ref Queue]}
  Select: !Select [0, !Ref Queue]
  Length: {Fn::Length: !Ref Queue}
  Merge: {Fn::Merge: {Fn::Map: [{"${x::Key}": !Ref x}, {x: !Ref Queue}]}}
  Mapped: !Select [0, {Fn::Map: [!Sub "${x}/*", {x: !Ref Queue}]}]
---
Case: {name: too few members are created to take from, rules: [F7, H7], refused: {Items: ["1", "2"]}}
Conditions: {Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref x, b]}}
Resources:
  Queue: {Map: {x: [a, b]}, Condition: Is.$x, Type: AWS::SQS::Queue}
Probe:
  Items: {Fn::Take: [2, !Ref Queue]}
---
Case: {name: a family made from itself, rules: [F7], fails: [Queue, [cycle, circle, itself]]}
Resources:
  Queue: {Map: {x: [a, !Ref Queue]}, Type: AWS::SQS::Queue}
---
Case: {name: a cycle through a filter and a condition, rules: [F7], fails: [Queue, HasMany, Size]}
Locals: {Size: {Fn::Length: !Ref Queue}}
Conditions: {HasMany: !Not [!Equals [!Ref Size, 1]]}
Resources:
  Queue: {Map: {x: [a]}, MapOptions: {Where: HasMany}, Type: AWS::SQS::Queue}
---
Case:
  name: bodies may refer to later families and to their own without a cycle
  rules: [F7, R2]
  expect:
    Resources/QueueA/Properties: {Letters: <LettersA>, Count: 2}
    Resources/QueueB/Properties/Next: <QueueA>
Resources:
  Queue:
    Map: {x: [a, b]}
    Type: Custom::Probe
    Properties:
      Letters: !Ref Letters.$x
      Count: {Fn::Length: !Ref Queue.*}
      Next: !If [!Equals [!Ref x, b], !Ref Queue.a, !Ref AWS::NoValue]
  Letters: {Map: {x: !Ref Queue}, Type: AWS::SQS::Queue}
---
Case:
  name: a family and its conditions share a table
  rules: [F7, R1]
  expect: {Resources/: [QueueB]}
Conditions: {Is: {Map: {x: !Ref Names}, Fn::Equals: [!Ref x, b]}}
Locals: {Names: [a, b]}
Resources:
  Queue: {Map: {x: !Ref Names}, Condition: Is.$x, Type: AWS::SQS::Queue}
---
Case:
  name: a batch adds to the dependencies that were written
  rules: [F8, M9]
  fixed: [Size]
  expect:
    Resources/QueueA/DependsOn: [Topic]
    Resources/QueueC/DependsOn: [Topic]
    Resources/QueueD/DependsOn: [QueueA, Topic]
    Resources/QueueE/DependsOn: [QueueC, Topic]
    Resources/WideB/DependsOn: absent
Parameters: {Size: {Type: Number, Default: 2}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Queue:
    Map: {x: [a, b, c, d, e]}
    MapOptions: {BatchSize: !Ref Size, Where: !Not [!Equals [!Ref x, b]]}
    DependsOn: Topic
    Type: AWS::SQS::Queue
  Wide: {Map: {x: [a, b]}, MapOptions: {BatchSize: 5}, Type: AWS::SQS::Queue}
---
Case:
  name: a batch under one condition leaves it live
  rules: [F8, R4, G6]
  fixed: []
  expect: {Resources/: [Probe]}
  redeploy: [{parameters: {Stage: prod}, expect: {Resources/QueueB/DependsOn: [QueueA], Resources/AlarmB/DependsOn: [AlarmA]}}]
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Queue: {Map: {x: [a, b]}, MapOptions: {BatchSize: 1}, Condition: IsProd, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: !Ref Queue}, MapOptions: {BatchSize: 1}, Type: AWS::SQS::Queue}
Probe: {A: 1}
---
Case:
  name: batches that cannot be made
  rules: [F8, R4]
  errors:
    Resources.Zero: [BatchSize]
    Resources.Negative: [BatchSize]
    Resources.Word: [BatchSize]
    Resources.Fraction: [BatchSize]
    Resources.Unknown: ["AWS::StackName"]
Conditions: {Is: {Map: {x: [a, b]}, Fn::Equals: [!Ref AWS::StackName, !Ref x]}}
Resources:
  Zero: {Map: {x: [a]}, MapOptions: {BatchSize: 0}, Type: AWS::SQS::Queue}
  Negative: {Map: {x: [a]}, MapOptions: {BatchSize: -1}, Type: AWS::SQS::Queue}
  Word: {Map: {x: [a]}, MapOptions: {BatchSize: two}, Type: AWS::SQS::Queue}
  Fraction: {Map: {x: [a]}, MapOptions: {BatchSize: 1.5}, Type: AWS::SQS::Queue}
  Unknown: {Map: {x: [a, b]}, MapOptions: {BatchSize: 1}, Condition: Is.$x, Type: AWS::SQS::Queue}
