Case:
  name: a fixed parameter cannot change, and a list cannot be reordered
  rules: [P1, G6]
  parameters: {Names: "a,b", Count: 1, Stage: dev}
  output: {Rules: absent}
  expect: {Resources/: [QueueA, QueueB, Topic0]}
  redeploy:
    - {parameters: {Stage: prod, Names: "a , b"}, expect: {Resources/QueueA/Properties/QueueName: prod-a}}
    - {parameters: {Names: "a,b,c"}, stopped: [CountOrNamesChangedSoExpandTheOriginalTemplateAgain]}
    - {parameters: {Names: "b,a"}, stopped: [Names]}
    - {parameters: {Count: 2}, stopped: [Count]}
Parameters: {Names: {Type: CommaDelimitedList}, Count: {Type: Number}, Stage: {Type: String}}
Resources:
  Queue: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue, Properties: {QueueName: !Sub "${Stage}-${x}"}}
  Topic: {Map: {i: {"Fn::Range": !Ref Count}}, Type: AWS::SNS::Topic}
---
Case:
  name: blank lists and stray commas are pinned as they were given
  rules: [P1, K4]
  parameters: {Blank: "", Gaps: "a,,b", Text: ""}
  probe: {Items: [a, b]}
  redeploy:
    - {parameters: {Blank: a}, stopped: [Blank]}
    - {parameters: {Gaps: "a,b"}, stopped: [Gaps]}
    - {parameters: {Text: a}, stopped: [Text]}
Parameters: {Blank: {Type: CommaDelimitedList}, Gaps: {Type: CommaDelimitedList}, Text: {Type: String}}
Probe:
  Items: {Fn::Map: [!Ref x, {x: [!Ref Blank, !Ref Gaps, !Split [",", !Ref Text]]}]}
---
Case:
  name: text cannot move from one value to the next
  rules: [P1]
  parameters: {A: "x|", B: y}
  probe: {Text: X|Y}
  redeploy: [{parameters: {A: x, B: "|y"}, stopped: [AOrB]}]
Parameters: {A: {Type: String}, B: {Type: String}}
Probe: {Text: !Sub "${A::Upper}${B::Upper}"}
---
Case:
  name: the region and the account are pinned
  rules: [P1]
  probe: {Text: EU-WEST-1-111122223333}
  redeploy:
    - {parameters: {"AWS::Region": eu-west-2}, stopped: [RegionOrAccount]}
    - {parameters: {"AWS::AccountId": "444455556666"}, stopped: [Account]}
Probe: {Text: !Sub "${AWS::Region::Upper}-${AWS::AccountId::Text}"}
---
Case:
  name: the partition is pinned without its region
  rules: [P1]
  probe: {Text: AWS}
  redeploy:
    - {parameters: {"AWS::Region": us-east-1}, probe: {Text: AWS}}
    - {parameters: {"AWS::Region": cn-north-1, "AWS::Partition": aws-cn}, stopped: [PinPartitionChanged]}
Probe: {Text: !Ref "AWS::Partition::Upper"}
---
Case:
  name: a number with a point is left out
  rules: [P1]
  probe: {Text: 1.10-A}
  redeploy:
    - {parameters: {Version: "1.1"}, probe: {Text: 1.10-A}}
    - {parameters: {Name: b}, stopped: [PinNameChanged]}
Parameters: {Version: {Type: Number, Default: 1.10}, Name: {Type: String, Default: a}}
Probe: {Text: !Sub "${Version::Text}-${Name::Upper}"}
---
Case:
  name: the ID names the inputs that fit
  rules: [P1]
  probe: {Text: ABC}
  redeploy: [{parameters: {Longongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongong2: z}, stopped: [Longongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongong1OrShortOrAnotherInputChanged]}]
Parameters:
  Longongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongong1: {Type: String, Default: a}
  Longongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongong2: {Type: String, Default: b}
  Short: {Type: String, Default: c}
Probe:
  Text: !Sub "${Longongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongong1::Upper}${Longongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongongong2::Upper}${Short::Upper}"
---
Case: {name: with nothing fixed there is nothing to pin, rules: [P1, G1], pin: true, unchanged: true}
Parameters: {Names: {Type: CommaDelimitedList, Default: a}}
Probe: {Items: !Ref Names}
---
Case:
  name: Pin false leaves it out
  rules: [P1]
  probe: {Items: [0]}
  redeploy: [{parameters: {Count: 2}, probe: {Items: [0]}}]
Transform: [{Name: ListExtensions, Parameters: {Pin: false}}]
Parameters: {Count: {Type: Number, Default: 1}}
Probe: {Items: {Fn::Range: !Ref Count}}
---
Case: {name: the flag overrides Pin false, rules: [P1], pin: true, probe: {Items: [0]}, redeploy: [{parameters: {Count: 2}, stopped: [Count]}]}
Transform: [{Name: ListExtensions, Parameters: {Pin: false}}]
Parameters: {Count: {Type: Number, Default: 1}}
Probe: {Items: {Fn::Range: !Ref Count}}
---
Case: {name: the other flag leaves it out, rules: [P1], pin: false, probe: {Items: [0]}, redeploy: [{parameters: {Count: 2}, probe: {Items: [0]}}]}
Transform: [{Name: ListExtensions, Parameters: {Pin: true}}]
Parameters: {Count: {Type: Number, Default: 1}}
Probe: {Items: {Fn::Range: !Ref Count}}
---
Case: {name: the pin counts towards the quota, rules: [P1, L2], parameters: {Count: 499}, fails: ["501", "500", "Pin: false"]}
Parameters: {Count: {Type: Number}}
Resources:
  Queue: {Map: {n: {Fn::Range: !Ref Count}}, Type: AWS::SQS::Queue}
---
Case: {name: 498 resources leave room for it, rules: [P1, L2], parameters: {Count: 498}, expect: {Resources/Queue497/Type: AWS::SQS::Queue}}
Parameters: {Count: {Type: Number}}
Resources:
  Queue: {Map: {n: {Fn::Range: !Ref Count}}, Type: AWS::SQS::Queue}
---
Case: {name: the pin overwrites nothing, rules: [P1, F5], errors: {Resources.ListExtensionsPin: [pin, rename]}}
Parameters: {Count: {Type: Number, Default: 1}}
Resources:
  ListExtensionsPin: {Type: Custom::Probe, Properties: {Items: {Fn::Range: !Ref Count}}}
