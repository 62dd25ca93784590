# A fault that `check` and cfn-lint both find is shown once.
Transform: ListExtensions
Resources:
  Queue:
    Map: {x: [a, b]}
    DependsOn: Gone #> E9601 Gone
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Ref "Name${x}" #> E9601 Namea
      KmsMasterKeyId: !Sub "${Absent.Arn}" #> E9601 Absent
  Topic:
    Condition: Unheard #> E9601 Unheard
    Type: AWS::SNS::Topic
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: s3:GetObject
            Resource:
              Fn::Map: [[!Sub "arn:${AWS::Partition}:s3:::${b}"], {b: [one, two]}] #> E3510 Fn::Concat
Outputs:
  Arn: {Value: !GetAtt QueueC.Arn} #> E9601 QueueC
