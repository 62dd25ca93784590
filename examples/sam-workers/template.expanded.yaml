Transform:
  - AWS::Serverless-2016-10-31
Description: A queue and a function for each kind of job

Parameters:
  LogLevel:
    Type: String
    AllowedValues:
      - DEBUG
      - INFO
      - WARNING
    Default: INFO

Globals:
  Function:
    Runtime: python3.13
    Timeout: 30
    Environment:
      Variables:
        LOG_LEVEL: !Ref LogLevel

Resources:
  QueueResizeImage:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180

  QueueSendEmail:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180

  QueueSyncOrders:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180

  WorkerResizeImage:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: src/
      Handler: worker.handle
      MemorySize: 1024
      Environment:
        Variables:
          JOB: resize-image
      Events:
        Jobs:
          Type: SQS
          Properties:
            Queue: !GetAtt QueueResizeImage.Arn
            BatchSize: 10

  WorkerSendEmail:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: src/
      Handler: worker.handle
      MemorySize: 128
      Environment:
        Variables:
          JOB: send-email
      Events:
        Jobs:
          Type: SQS
          Properties:
            Queue: !GetAtt QueueSendEmail.Arn
            BatchSize: 1

  WorkerSyncOrders:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: src/
      Handler: worker.handle
      MemorySize: 128
      Environment:
        Variables:
          JOB: sync-orders
      Events:
        Jobs:
          Type: SQS
          Properties:
            Queue: !GetAtt QueueSyncOrders.Arn
            BatchSize: 10

Outputs:
  QueueUrls:
    Value: !Join [",", [!Ref QueueResizeImage, !Ref QueueSendEmail, !Ref QueueSyncOrders]]
  RoleResizeImage:
    Value: !GetAtt WorkerResizeImageRole.Arn
  RoleSendEmail:
    Value: !GetAtt WorkerSendEmailRole.Arn
  RoleSyncOrders:
    Value: !GetAtt WorkerSyncOrdersRole.Arn
