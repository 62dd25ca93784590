# One function for each record. `sam build` and `sam deploy` take this file as it is, because every
# member has the same Type, Runtime and CodeUri. If those differed, you would expand it first.
Transform:
  - ListExtensions
  - AWS::Serverless-2016-10-31
Description: A queue and a function for each kind of job

Parameters:
  LogLevel:
    Type: String
    AllowedValues: [DEBUG, INFO, WARNING]
    Default: INFO

Locals:
  Jobs:
    - {Key: resize-image, Memory: 1024}
    - {Key: send-email, BatchSize: 1}
    - {Key: sync-orders}

Globals:
  Function:
    Runtime: python3.13
    Timeout: 30
    Environment:
      Variables:
        LOG_LEVEL: !Ref LogLevel

Resources:
  Queue:
    Map: {job: !Ref Jobs}
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180

  Worker:
    Map: {job: !Ref Jobs}
    MapOptions:
      Defaults:
        job: {Memory: 128, BatchSize: 10}
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: src/
      Handler: worker.handle
      MemorySize: !GetAtt job.Memory
      Environment:
        Variables:
          JOB: !GetAtt job.Key
      Events:
        Jobs:
          Type: SQS
          Properties:
            Queue: !GetAtt Queue.$job.Arn
            BatchSize: !GetAtt job.BatchSize

Outputs:
  QueueUrls:
    Value: !Ref Queue.*
  # SAM names a function's role after the function.
  Role:
    Map: {job: !Ref Jobs}
    Value: !GetAtt Worker${job::Id}Role.Arn
