# A module: a queue, its dead letters, and in prod an alarm on them.
# CloudFormation takes no short tags in an included file, so functions are written in full.
Parameters:
  Stage: {Type: String}   # With no argument, this is the Stage of the template that uses the module.
  Timeout: {Type: Number, Default: 30, MaxValue: 43200}

Conditions:
  IsProd: {Fn::Equals: [{Ref: Stage}, prod]}

Resources:
  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  Queue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: {Ref: Timeout}
      RedrivePolicy:
        deadLetterTargetArn: {Fn::GetAtt: DeadLetters.Arn}
        maxReceiveCount: 3

  Alarm:
    Type: AWS::CloudWatch::Alarm
    Condition: IsProd
    Properties:
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: {Fn::GetAtt: DeadLetters.QueueName}}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0

Outputs:
  Arn:
    Value: {Fn::GetAtt: Queue.Arn}
