Transform: ListExtensions
Resources:
  Queues:
    Map: {name: [orders, refunds]}
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub faulty-${name}
Outputs:
  Arn:
    Value: !GetAtt Queues.ordres.Arn
