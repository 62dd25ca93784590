Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList}
Resources:
  Queues:
    Map: {name: !Ref Names}
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-${name}
Outputs:
  Arns:
    Value: !GetAtt Queues.*.Arn
