Description: A role that partner accounts assume to read, and optionally write, some buckets

Parameters:
  PartnerAccounts:
    Type: CommaDelimitedList
    AllowedPattern: \d{12}
    Default: "444455556666,777788889999"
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
    AllowedValues:
      - read
      - write
    Default: read

Conditions:
  MayWrite: !Equals [!Ref Access, write]
  ListExtensionsPinNever: !Equals [!Ref AWS::StackName, ""]
  ListExtensionsPinBroken: !Not
    - !Equals
      - !Join ["|", [!Join [",", !Ref Buckets], !Join [",", !Ref PartnerAccounts]]]
      - example-reports,example-exports|444455556666,777788889999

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
                - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:root
                - !Sub arn:${AWS::Partition}:iam::444455556666:root
                - !Sub arn:${AWS::Partition}:iam::777788889999:root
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
                Resource:
                  - !Sub arn:${AWS::Partition}:s3:::example-reports
                  - !Sub arn:${AWS::Partition}:s3:::example-exports
              - Sid: Read
                Effect: Allow
                Action:
                  - s3:GetObject
                  - s3:GetObjectVersion
                Resource:
                  - !Sub arn:${AWS::Partition}:s3:::example-reports/*
                  - !Sub arn:${AWS::Partition}:s3:::example-exports/*
              - !If
                - MayWrite
                - Sid: WriteExampleReports
                  Effect: Allow
                  Action:
                    - s3:PutObject
                    - s3:AbortMultipartUpload
                  Resource: !Sub arn:${AWS::Partition}:s3:::example-reports/incoming/*
                - !Ref AWS::NoValue
              - !If
                - MayWrite
                - Sid: WriteExampleExports
                  Effect: Allow
                  Action:
                    - s3:PutObject
                    - s3:AbortMultipartUpload
                  Resource: !Sub arn:${AWS::Partition}:s3:::example-exports/incoming/*
                - !Ref AWS::NoValue

  ListExtensionsPinBucketsOrPartnerAccountsChangedSoExpandTheOriginalTemplateAgain:
    Type: AWS::CloudFormation::WaitConditionHandle
    Condition: ListExtensionsPinNever

  ListExtensionsPin:
    Type: AWS::CloudFormation::WaitCondition
    Condition: ListExtensionsPinBroken
    Metadata:
      cfn-lint:
        config:
          ignore_checks:
            - W1001
    Properties:
      Handle: !Ref ListExtensionsPinBucketsOrPartnerAccountsChangedSoExpandTheOriginalTemplateAgain
      Timeout: "1"

Outputs:
  RoleArn:
    Value: !GetAtt PartnerRole.Arn
