Description: The queues of the shipping team

Parameters:
  Stage:
    Type: String
    AllowedValues:
      - dev
      - prod
    Default: dev

Conditions:
  JobsCustomsIsProd387031DE: !Equals [!Ref Stage, prod]
  JobsLabelsIsProdA046222A: !Equals [!Ref Stage, prod]

Resources:
  JobsCustomsDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  JobsCustomsQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: "600"
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt JobsCustomsDeadLetters.Arn
        maxReceiveCount: 3

  JobsCustomsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: JobsCustomsIsProd387031DE
    Properties:
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions:
        - Name: QueueName
          Value: !GetAtt JobsCustomsDeadLetters.QueueName
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0

  JobsLabelsDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600

  JobsLabelsQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: "60"
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt JobsLabelsDeadLetters.Arn
        maxReceiveCount: 3

  JobsLabelsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: JobsLabelsIsProdA046222A
    Properties:
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions:
        - Name: QueueName
          Value: !GetAtt JobsLabelsDeadLetters.QueueName
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0

Outputs:
  Arns:
    Value: !Join [",", [!GetAtt JobsCustomsQueue.Arn, !GetAtt JobsLabelsQueue.Arn]]
