Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList}
Resources:
  Topic:
    Type: AWS::SNS::Topic
    Properties: {TopicName: fan-out}
  Queues:
    Map: {name: !Ref Names}
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub fan-out-${name}
  Subscriptions:
    Map: {queue: !Ref Queues.*}
    Type: AWS::SNS::Subscription
    Properties:
      TopicArn: !Ref Topic
      Protocol: sqs
      Endpoint: !GetAtt queue.Arn
Outputs:
  Arns:
    Value: !GetAtt Queues.*.Arn
