Case:
  name: an empty zipped item cannot stand beside other text
  rules: [P2]
  parameters: {Buckets: "logs,"}
  refused:
    Sub: ["`x`", Where, "!If"]
    Join: [Where]
    Suffix: [Where]
    Key: [Where]
    Let: [Where]
    Own: [Where]
    Branch: [Where]
    Picked: [Where]
    Split: [Where]
Parameters: {Buckets: {Type: CommaDelimitedList}}
Conditions: {C: !Equals [!Ref "AWS::StackName", a]}
Probe:
  Sub: {Fn::Map: [!Sub "arn:${x}*", {x: !Ref Buckets, y: [1, 2]}]}
  Join: {Fn::Map: [!Join ["", ["arn:", !Ref x, "*"]], {x: !Ref Buckets, y: [1, 2]}]}
  Suffix: {Fn::Map: [!Sub "arn:${x::Lower}*", {x: !Ref Buckets, y: [1, 2]}]}
  Key: {Fn::Map: [!Sub "arn:${x::Key}*", {x: !Ref Buckets, y: [1, 2]}]}
  Let: {Fn::Map: [!Sub "arn:${z}*", {x: !Ref Buckets, y: [1, 2]}, {Let: {z: !Sub "${x}"}}]}
  Own: {Fn::Map: [!Sub ["${AWS::Region}${z}", {z: !Ref x}], {x: !Ref Buckets, y: [1, 2]}]}
  Branch: {Fn::Map: [!Sub ["arn:${z}*", {z: !If [C, a, !Ref x]}], {x: !Ref Buckets, y: [1, 2]}]}
  Picked: {Fn::Map: [!Sub ["arn:${z}*", {z: !Select [0, [!Ref x]]}], {x: !Ref Buckets, y: [1, 2]}]}
  Split: {Fn::Map: [!Sub "arn:${x}*", {x: !Split [";", "a;"], y: [1, 2]}]}
---
Case:
  name: it may be compared, filtered out or a whole value, and a written one is meant
  rules: [P2, M9, M10]
  parameters: {Ends: ",-dr"}
  probe: {Whole: ["", -dr], Chosen: [a, b-dr], Filtered: [b-dr], Written: [a, b-dr], Other: [a!, b!]}
Parameters: {Ends: {Type: CommaDelimitedList}}
Probe:
  Whole: {Fn::Map: [!Sub "${x}", {x: !Ref Ends, y: [a, b]}]}
  Chosen: {Fn::Map: [!If [!Equals [!Ref x, ""], !Ref y, !Sub "${y}${x}"], {x: !Ref Ends, y: [a, b]}]}
  Filtered: {Fn::Map: [!Sub "${y}${x}", {x: !Ref Ends, y: [a, b]}, {Where: !Not [!Equals [!Ref x, ""]]}]}
  Written: {Fn::Map: [!Sub "${y}${x}", {x: ["", -dr], y: [a, b]}]}
  Other: {Fn::Map: [!Sub "${y}!", {x: !Ref Ends, y: [a, b]}]}
---
Case:
  name: the empty items of an import are skipped
  rules: [P3, D2]
  exports: {buckets: ",logs,,,audit,"}
  probe: {Arns: ["arn:logs*", "arn:audit*"], Same: [logs, audit], Among: [a, "<|[logs]|>", "<|[audit]|>"]}
  redeploy:
    - {exports: {buckets: one}, probe: {Arns: ["arn:one*"], Same: [one], Among: [a, "<|[one]|>"]}}
    - {exports: {buckets: ","}, probe: {Arns: [""], Same: [""], Among: [a]}}
Probe:
  Arns: {Fn::Map: [!Sub "arn:${x}*", {x: !ImportValue buckets}]}
  Same: {Fn::Map: [!Ref x, {x: !ImportValue buckets}]}
  Among: [a, {Fn::Map: [!Sub "<|[${x}]|>", {x: !ImportValue buckets}]}]
---
Case:
  name: a blank deploy-time list adds nothing, wherever it stands
  rules: [P3, D3, X1]
  parameters: {More: "", Other: "", Stage: dev}
  probe: {Middle: [a, "", z], First: [z], Last: [a], Twice: [z], Alone: [""], Guarded: [z], Joined: a-z}
  expect: {Outputs/All/Value: "a,z"}
  redeploy:
    - parameters: {More: ",m,", Stage: prod}
      probe:
        Middle: [a, "", "", m, "", z]
        First: ["", m, "", z]
        Last: [a, "", m, ""]
        Twice: ["", m, "", z]
        Alone: ["", m, ""]
        Guarded: [p, "", m, "", z]
        Joined: a--m--z
Parameters:
  More: {Type: CommaDelimitedList, NoEcho: true}
  Other: {Type: CommaDelimitedList, NoEcho: true}
  Stage: {Type: String}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Probe:
  Middle: {Fn::Concat: [[a, ""], !Ref More, [z]]}
  First: {Fn::Concat: [!Ref More, [z]]}
  Last: {Fn::Concat: [[a], !Ref More]}
  Twice: {Fn::Concat: [!Ref Other, !Ref More, [z]]}
  Alone: {Fn::Concat: [!Ref Other, !Ref More]}
  Guarded: {Fn::Concat: [!If [IsProd, [p], []], !Ref More, [z]]}
  Joined: !Join ["-", [a, !Ref More, z]]
Outputs: {All: {Value: [a, !Ref More, z]}}
---
Case:
  name: a plain string cannot hold a variable, nor a key a parameter or a local
  rules: [P4]
  refused:
    Plain: ["!Sub", another name]
    Field: ["${x.Name}"]
    Suffix: ["${x::Id}"]
    Let: ["${y}"]
    Option: ["${x}"]
    Unused: ["${x}"]
    Parameter: ["${Issuer::Text}"]
    Local: ["${Row.Name::Text}"]
    Inner: ["${Issuer::Text}"]
Parameters: {Issuer: {Type: String, Default: a}}
Locals: {Row: {Name: a}}
Probe:
  Plain: {Fn::Map: ["arn:${x}/*", {x: [a]}]}
  Field: {Fn::Map: ["${x.Name}", {x: [{Name: a}]}]}
  Suffix: {Fn::Map: [["${x::Id}"], {x: [a]}]}
  Let: {Fn::Map: ["${y}", {x: [a]}, {Let: {y: 1}}]}
  Option: {Fn::Map: [1, {x: [a]}, {Where: !Equals ["${x}", a]}]}
  Unused: {Fn::Map: ["${x}", {x: []}]}
  Parameter: {Fn::Map: [{"${Issuer}:sub": 1}, {x: [a]}]}
  Local: {Fn::Map: [{"${x}-${Row.Name}": 1}, {x: [a]}]}
  Inner: {Fn::Map: [{"${aws:PrincipalTag/${Issuer}}": 1}, {x: [a]}]}
---
Case:
  name: other braces are left alone
  rules: [P4, M11, E10]
  probe: {Outside: {"${Issuer}": "${x}"}, Inside: [{"${aws:userid}": "${Issuer} ${!x} $x", "a:sub": "${x}"}]}
Parameters: {Issuer: {Type: String, Default: a}}
Probe:
  Outside: {"${Issuer}": "${x}"}
  Inside: {Fn::Map: [{"${aws:userid}": "${Issuer} ${!x} $x", "${Issuer::Text}:sub": !Sub "${!x}"}, {x: [a]}]}
---
Case:
  name: a misspelt Map
  rules: [P4]
  errors: {Resources.A.map: ["`Map`"], Resources.B.Maps: ["`Map`"], Resources.C.Mpa: ["`Map`"], Outputs.D.MAP: ["`Map`"]}
Resources:
  A: {map: {x: [a]}, Type: AWS::Serverless::SimpleTable}
  B: {Maps: [{x: [a]}], Type: AWS::Serverless::SimpleTable}
  C: {Mpa: {x: [a]}, Type: AWS::Serverless::SimpleTable}
  Fine: {Max: 3, Type: AWS::Serverless::SimpleTable}
Outputs: {D: {MAP: {x: [a]}, Value: a}}
---
Case:
  name: a misspelt field does not take the default
  rules: [P4, M8]
  refused: {Edit: [Polcy, "`Policy`"], Case: [policy], Swap: [Ploicy], Nested: [Polcy]}
Probe:
  Edit: {Fn::Map: [!GetAtt x.Policy, {x: [{Polcy: Retain}]}, {Defaults: {x: {Policy: Delete}}}]}
  Case: {Fn::Map: [!GetAtt x.Policy, {x: [{policy: Retain}]}, {Defaults: {x: {Policy: Delete}}}]}
  Swap: {Fn::Map: [!Sub "${x.Policy}", {x: [{Ploicy: Retain}]}, {Defaults: {x: {Policy: Delete}}}]}
  Nested: {Fn::Map: [!GetAtt x.Data.Policy, {x: [{Data: {Polcy: Retain}}]}, {Defaults: {x: {Data: {Policy: Delete}}}}]}
---
Case:
  name: a similar field that is read, has a default or is the key is no slip
  rules: [P4, M8]
  probe: {Read: [80-1], Listed: [[2, 3]], Defaulted: [4], Keyed: [5]}
Probe:
  Read: {Fn::Map: [!Sub "${x.Port}-${x.Ports::Text}", {x: [{Ports: 1}]}, {Defaults: {x: {Port: 80}}}]}
  Listed: {Fn::Map: [[!GetAtt x.Min, {Fn::GetAtt: [x, Mix]}], {x: [{Mix: 3}]}, {Defaults: {x: {Min: 2}}}]}
  Defaulted: {Fn::Map: [!GetAtt x.Size, {x: [{Sizes: 1}]}, {Defaults: {x: {Size: 4, Sizes: 0}}}]}
  Keyed: {Fn::Map: [!GetAtt x.Keys, {x: [{Key: a}]}, {Defaults: {x: {Keys: 5}}}]}
---
Case:
  name: an omitted value gives way to Globals
  rules: [P5, E7]
  parameters: {Own: "", Stage: dev}
  expect:
    Resources/Worker/Properties: {PermissionsBoundary: usual, Environment: {Variables: {Level: debug}}}
    Resources/Apart/Properties: {}
  output: {Resources/Worker/Properties/Handler: absent}
  redeploy:
    - {parameters: {Stage: prod}, expect: {Resources/Worker/Properties/Environment/Variables: {Level: warn}}}
    - parameters: {Own: mine}
      expect: {Resources/Worker/Properties: {PermissionsBoundary: mine, Environment: {Variables: {Level: mine, More: mine}}}}
Parameters: {Own: {Type: String}, Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Globals:
  Function: {PermissionsBoundary: usual, Handler: main, Environment: {Variables: {Level: !If [IsProd, warn, debug]}}}
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      PermissionsBoundary: {Fn::OmitEmpty: !Ref Own}
      Handler: {Fn::OmitEmpty: ""}
      Environment: {Variables: {Level: {Fn::OmitEmpty: !Ref Own}, More: {Fn::OmitEmpty: !Ref Own}}}
  Apart:
    Type: AWS::Serverless::Function
    IgnoreGlobals: [PermissionsBoundary]
    Properties: {PermissionsBoundary: {Fn::OmitEmpty: !Ref Own}}
