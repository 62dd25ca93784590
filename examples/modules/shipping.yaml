# One of two stacks that share the module in shared/worker.yaml. payments.yaml is the other.
# `sam deploy` uploads the module:
#   sam deploy -t shipping.yaml --stack-name shipping --resolve-s3
Transform: ListExtensions
Description: The queues of the shipping team

Parameters:
  Stage: {Type: String, AllowedValues: [dev, prod], Default: dev}

Modules:
  Worker:
    Fn::Transform: {Name: AWS::Include, Parameters: {Location: shared/worker.yaml}}

Resources:
  Jobs:
    Map:
      seconds: {customs: 600, labels: 60}
    Type: Module::Worker
    Properties:
      Timeout: !Ref seconds

Outputs:
  Arns:
    Value: !GetAtt Jobs.*.Arn
