Description: The queue of the payments team

Parameters:
  Stage:
    Type: String
    AllowedValues:
      - dev
      - prod
    Default: prod

Conditions:
  RefundsIsProd96C8EDED: !Equals [!Ref Stage, prod]

Resources:
  RefundDLQ:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  RefundQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: "900"
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt RefundDLQ.Arn
        maxReceiveCount: 3

  RefundAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: RefundsIsProd96C8EDED
    Properties:
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions:
        - Name: QueueName
          Value: !GetAtt RefundDLQ.QueueName
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0

Outputs:
  Arn:
    Value: !GetAtt RefundQueue.Arn
