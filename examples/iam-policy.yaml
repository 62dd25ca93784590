Transform: ListExtensions
Description: A role that partner accounts assume to read, and optionally write, some buckets

Parameters:
  PartnerAccounts:
    Type: CommaDelimitedList
    AllowedPattern: \d{12}
    Default: 444455556666,777788889999
  Buckets:
    Type: CommaDelimitedList
    AllowedPattern: "[a-z0-9.-]{3,63}"
    Default: example-reports,example-exports
  ExternalId:
    Type: String
    MinLength: 2
    Default: example-partner
  Access:
    Type: String
    AllowedValues: [read, write]
    Default: read

Locals:
  BucketArns:
    Fn::Map:
      - !Sub arn:${AWS::Partition}:s3:::${bucket}
      - bucket: !Ref Buckets

Conditions:
  MayWrite: !Equals [!Ref Access, write]

Resources:
  PartnerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRole
            Principal:
              AWS:
                # This account, then one principal for each partner.
                - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:root
                - Fn::Map:
                    - !Sub arn:${AWS::Partition}:iam::${account}:root
                    - account: !Ref PartnerAccounts
            Condition:
              StringEquals:
                sts:ExternalId: !Ref ExternalId
      Policies:
        - PolicyName: buckets
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Sid: List
                Effect: Allow
                Action: s3:ListBucket
                Resource: !Ref BucketArns
              - Sid: Read
                Effect: Allow
                Action: [s3:GetObject, s3:GetObjectVersion]
                Resource:
                  Fn::Map: [!Sub "${arn}/*", {arn: !Ref BucketArns}]
              # One more statement for each bucket, or none. Access stays live, so it is not pinned.
              - !If
                - MayWrite
                - Fn::Map:
                    - Sid: !Sub Write${bucket::Id}
                      Effect: Allow
                      Action: [s3:PutObject, s3:AbortMultipartUpload]
                      Resource: !Sub arn:${AWS::Partition}:s3:::${bucket}/incoming/*
                    - bucket: !Ref Buckets
                - []

Outputs:
  RoleArn:
    Value: !GetAtt PartnerRole.Arn
