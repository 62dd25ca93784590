# A live stack that has adopted the module. It was payments.before.yaml, and this proves that nothing changes:
#   cfn-lists diff payments.before.yaml payments.yaml
Transform: ListExtensions
Description: The queue of the payments team

Parameters:
  Stage: {Type: String, AllowedValues: [dev, prod], Default: prod}

Modules:
  Worker:
    Fn::Transform: {Name: AWS::Include, Parameters: {Location: shared/worker.yaml}}

Resources:
  Refunds:
    Type: Module::Worker
    Properties:
      Timeout: 900
    # The IDs that the stack already has. Without this they would be RefundsDeadLetters, RefundsQueue and RefundsAlarm.
    LogicalIds: {DeadLetters: RefundDLQ, "*": "Refund*"}

Outputs:
  Arn:
    Value: !GetAtt Refunds.Arn
