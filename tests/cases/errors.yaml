Case: {name: independent errors come together, rules: [L1], fails: [First, Zipp, Second, "Fn::Map"]}
Resources:
  First: {Map: {x: [a]}, MapOptions: {Zipp: Shortest}, Type: AWS::SQS::Queue}
  Second: {Type: Custom::Probe, Properties: {Items: {"Fn::Map": [only-a-body]}}}
---
Case:
  name: an error gives the path as written and each item being mapped
  rules: [L1]
  errors: {"Resources.Fn::Map::Rule.Properties.Groups[1].Fn::Map[0].Port": [orders, second, Number]}
Resources:
  Fn::Map::Rule:
    Map: {x: [orders]}
    Type: Custom::Probe
    Properties:
      Groups:
        - {Fn::Range: 5}
        - Fn::Map: [{Port: !GetAtt y.Number}, {y: [{Key: first, Number: 1}, {Key: second}]}]
---
Case:
  name: faults of syntax and of value are reported together, from every section
  rules: [L1]
  errors:
    Conditions.Broken: []
    Globals.Function.Layers: []
    Resources.Probe.Properties.Syntax: []
    Resources.Probe.Properties.First: []
    Resources.Probe.Properties.Second: []
    Resources.Queue: [twice]
    Outputs.Out: []
Conditions: {Broken: {Fn::Contains: [a]}}
Globals: {Function: {Layers: {Fn::Take: [2, [a]]}}}
Resources:
  Queue: {Map: {x: [twice, twice]}, Type: AWS::SQS::Queue}
Probe:
  Syntax: {Fn::Map: oops}
  First: {Fn::Take: [2, [a]]}
  Second: {Fn::Range: many}
Outputs: {Out: {Value: ["a,b"]}}
---
Case:
  name: faults side by side in one property are reported together
  rules: [L1]
  errors: {"Items[0]": [first], "Items[1].Of": [second]}
Resources:
  Queue: {Map: {x: [a]}, Type: AWS::SQS::Queue}
Probe: {Items: [!Ref Queue.first, {Of: !Ref Queue.second}]}
---
Case:
  name: what only depends on a fault is not reported as another
  rules: [L1]
  errors: {Resources.Queue: [Fn::Split]}
Resources:
  Queue: {Map: {x: "a,b"}, Type: AWS::SQS::Queue}
  Alarm: {Map: {x: !Ref Queue}, Type: Custom::Probe, DependsOn: Queue}
Outputs: {Url: {Value: !Ref Queue.a}, All: {Value: !Ref Queue, Export: {Name: all}}}
---
Case:
  name: a function that is nearly ours passes through with a warning
  rules: [G2]
  written: {Cased: {Fn::map: [a, {x: [a]}]}, Plural: {Fn::ImportLists: names}, Foreign: {Fn::Shout: a}}
  warnings: {Properties.Cased: [Fn::Map], Properties.Plural: [Fn::ImportList]}
Probe:
  Cased: {Fn::map: [a, {x: [a]}]}
  Plural: {Fn::ImportLists: names}
  Foreign: {Fn::Shout: a}
---
Case: {name: two tags on one value, rules: [notations], fails: ["!GetAtt", "${x}"]}
Probe:
  Arn: !GetAtt !Sub "Queue.${x}.Arn"
---
Case: {name: braces in a name inside brackets, rules: [notations], fails: [$x, quot]}
Probe:
  Queues: [!Ref Queues.${x}]
