# Records with optional fields: a row says only how its queue differs from the usual one.
Transform: ListExtensions
Description: Work queues, each with a dead-letter queue and alarms

Parameters:
  Alarms:
    Type: String
    AllowedValues: [enabled, disabled]
    Default: enabled

Locals:
  Queues:
    orders: {Fifo: true, Attempts: 10, MaxAgeSeconds: 300}
    invoices: {TimeoutSeconds: 900, MaxAgeSeconds: 3600}
    thumbnails: {}

Conditions:
  HasAlarms: !Equals [!Ref Alarms, enabled]

Resources:
  DeadLetters:
    Map: {queue: !Ref Queues}
    MapOptions:
      Defaults:
        queue: {Fifo: !Ref "AWS::NoValue"}
    Type: AWS::SQS::Queue
    Properties:
      FifoQueue: !GetAtt queue.Fifo
      MessageRetentionPeriod: 1209600

  Queue:
    Map: {queue: !Ref Queues}
    MapOptions:
      Defaults:
        queue: {Fifo: !Ref "AWS::NoValue", Attempts: 3, TimeoutSeconds: 30}
    Type: AWS::SQS::Queue
    Properties:
      FifoQueue: !GetAtt queue.Fifo
      VisibilityTimeout: !GetAtt queue.TimeoutSeconds
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetters.$queue.Arn
        maxReceiveCount: !GetAtt queue.Attempts

  AlarmTopic:
    Condition: HasAlarms
    Type: AWS::SNS::Topic

  # One alarm for each member of DeadLetters.
  FailureAlarm:
    Map: {letters: !Ref DeadLetters}
    Condition: HasAlarms
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: !Sub A message of ${letters::Key} could not be processed
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions:
        - {Name: QueueName, Value: !GetAtt letters.QueueName}
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # Only for the rows that have a MaxAgeSeconds.
  BacklogAlarm:
    Map: {queue: !Ref Queues}
    MapOptions:
      Defaults:
        queue: {MaxAgeSeconds: none}
      Where: !Not [!Equals [!GetAtt queue.MaxAgeSeconds, none]]
    Condition: HasAlarms
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: !Sub A message of ${queue::Key} has waited over ${queue.MaxAgeSeconds} seconds
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions:
        - {Name: QueueName, Value: !GetAtt Queue.$queue.QueueName}
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 5
      ComparisonOperator: GreaterThanThreshold
      Threshold: !GetAtt queue.MaxAgeSeconds
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

Outputs:
  Url:
    Map: {queue: !Ref Queue}
    Description: !Sub The URL of the ${queue::Key} queue
    Value: !Ref queue
    Export:
      Name: !Sub ${AWS::StackName}-${queue::Key}-url
