Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList}
Resources:
  Queues:
    Map: {name: !Ref Names}
    MapOptions:
      LogicalId: !Sub ${name::Id}Queue
    Type: AWS::SQS::Queue
    Properties: {VisibilityTimeout: 45}
