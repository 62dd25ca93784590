Transform: ListExtensions
Parameters: {Stage: {Type: String}}
Modules:
  Worker: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: module.yaml}}}
Resources:
  Mail: {Type: Module::Worker, Properties: {Seconds: 5}}
  Slow:
    Type: Module::Worker
    Properties:
      Seconds: 5000 #> E3034 maximum of 900 (in the instance `Slow`)
      Token: hunter2_ #> E1161 '****' #> E3031 '****'
