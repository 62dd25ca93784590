Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList, Default: unused}
  Stage: {Type: String, Default: dev}
  Timeout: {Type: String, Default: "30"}
Locals:
  Policies: {dev: Delete, prod: Retain}
Resources:
  Queues:
    Map: {name: !Ref Names}
    Type: AWS::SQS::Queue
    DeletionPolicy: !GetAtt Policies.$Stage
    Properties:
      QueueName: !Sub ${AWS::StackName}-${name}
  Setting:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/timeout
      Type: String
      Value: !Ref Timeout
