Case: {name: over the quota, rules: [L2], fails: [Resources, "500"]}
Resources:
  Queue:
    Map: [{x: [a, b, c, d, e, f, g, h]}, {y: [a, b, c, d, e, f, g, h]}, {z: [a, b, c, d, e, f, g, h]}]
    MapOptions: {Key: !Sub "${x}${y}${z}"}
    Type: AWS::SQS::Queue
---
Case: {name: a huge range, rules: [L3], fails: [Items]}
Resources:
  R: {Type: Custom::Probe, Properties: {Items: {"Fn::Range": 99999999999}}}
---
Case: {name: a huge product that keeps nothing, rules: [L3], fails: [Items]}
Locals: {N: {"Fn::Range": 1000}}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Items: {"Fn::Map": [x, [{a: !Ref N}, {b: !Ref N}, {c: !Ref N}, {d: !Ref N}], {Where: !Equals [!Sub "${a}${b}${c}${d}", "no"]}]}
---
Case: {name: values that multiply, rules: [L3], fails: [[Locals, Items]]}
Locals:
  A: {"Fn::Map": [0123456789012345678901234567890123456789x, {i: {"Fn::Range": 100}}]}
  B: {"Fn::Map": [{Row: !Ref A}, {i: {"Fn::Range": 100}}]}
  C: {"Fn::Map": [{Row: !Ref B}, {i: {"Fn::Range": 100}}]}
  D: {"Fn::Map": [{Row: !Ref C}, {i: {"Fn::Range": 100}}]}
  E: {"Fn::Map": [{Row: !Ref D}, {i: {"Fn::Range": 100}}]}
Resources:
  R: {Type: Custom::Probe, Properties: {Items: !Ref E}}
---
Case:
  name: a template at the quota is not refused
  rules: [L2, L3]
  expect: {Resources/Queue499/Properties/QueueName: stack-499}
Resources:
  Queue:
    Map: {i: {"Fn::Range": 500}}
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub "${AWS::StackName}-${i}"
      Tags: {"Fn::Map": [{Key: !Sub "key-${t}", Value: !Sub "${i}-${t}"}, {t: {"Fn::Range": 40}}]}
---
Case: {name: too many outputs, rules: [L2], fails: [Outputs, "200"]}
Outputs: {Out: {Map: {i: {"Fn::Range": 201}}, Value: !Ref i}}
---
Case: {name: too many bytes, rules: [L2], fails: ["000"]}
Locals: {Row: !Join ["", {"Fn::Map": [x123456789x123456789x123456789x123456789x123456789, {i: {"Fn::Range": 50}}]}]}
Resources:
  Queue: {Map: {i: {"Fn::Range": 450}}, Type: Custom::Probe, Properties: {Text: !Ref Row}}
---
Case: {name: a large product may be filtered, rules: [L3], expect: {Resources/R/Properties/Items: [7-7]}}
Resources:
  R:
    Type: Custom::Probe
    Properties:
      Items:
        Fn::Map:
          - !Sub "${a}-${b}"
          - [{a: {"Fn::Range": 1000}}, {b: {"Fn::Range": 100}}]
          - Where: !Equals [!Sub "${a}-${b}", 7-7]
---
Case: {name: written resources count towards the quota, rules: [L2], fails: [Resources, "500", "501"]}
Resources:
  Queue: {Map: {i: {Fn::Range: 250}}, Type: AWS::SQS::Queue}
  Topic: {Map: {i: {Fn::Range: 250}}, Type: AWS::SNS::Topic}
  Bucket: {Type: AWS::S3::Bucket}
---
Case:
  name: the quota counts members, not items
  rules: [L2, M9]
  expect: {Resources/: [Queue999], Outputs/Out199/Value: "199"}
Resources:
  Queue: {Map: {i: {Fn::Range: 1000}}, MapOptions: {Where: !Equals [!Ref i, 999]}, Type: AWS::SQS::Queue}
Outputs: {Out: {Map: {i: {Fn::Range: 200}}, Value: !Ref i}}
