Parameters:
  Names: {Type: CommaDelimitedList}
Resources:
  OrdersQueue:
    Type: AWS::SQS::Queue
    Properties: {VisibilityTimeout: 45}
  RefundsQueue:
    Type: AWS::SQS::Queue
    Properties: {VisibilityTimeout: 45}
