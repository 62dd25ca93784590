# It is among the files that are linted, and is judged only through `instances.yaml`.
Parameters:
  Seconds: {}
  Token: {Type: String, NoEcho: true, Default: abc}
  Stage: {Type: String}
Conditions: {IsProd: {Fn::Equals: [{Ref: Stage}, prod]}}
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Condition: IsProd
    Properties:
      DelaySeconds: {Ref: Seconds}
      QueueNme: x #> E3002 (in the instance `Mail`; in the instance `Slow`)
  Bucket:
    Type: AWS::S3::Bucket
    Properties: {AccelerateConfiguration: {AccelerationStatus: Enabled}, BucketName: {Ref: Token}}
