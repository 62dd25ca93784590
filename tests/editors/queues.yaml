Transform: ListExtensions
Parameters:
  Stage: {Type: String, Default: dev}
Locals:
  Jobs:
    invoices: {Timeout: 30}
    mail: {Timeout: 120}
    reports: {Timeout: 900}
  Retention: {dev: 3600, prod: 1209600}
Resources:
  Queue:
    Map: {job: !Ref Jobs}
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: !GetAtt Retention.$Stage
      VisibilityTimeout: !GetAtt job.Timeout
